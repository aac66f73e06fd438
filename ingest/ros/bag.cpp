#include "ingest/ros/bag.hpp"

#include <algorithm>

#include "graph/base/files.hpp"
#include "graph/base/text.hpp"
#include "ingest/ros/bag_file.hpp"
#include "ingest/ros/decompress.hpp"
#include "ingest/ros/detections.hpp"
#include "ingest/ros/pose_tree.hpp"

namespace placegraph {
namespace ros {
namespace {

// One part of a split recording may have been closed before the detector started.
[[noreturn]] void FailNoDetections(ReadContext& context, const std::string& cause) {
  context.bags.skip_reason = fmt::format("{}: {}", context.file.path.string(), cause);
  throw NotAnnotations(cause, "none of the detections in it");
}

std::string ChooseTopic(const BagFile& bag, ReadContext& context) {
  const std::string& wanted = context.options.topic;
  Topics readable = bag.FindTopics(HasDetections);
  if (readable.empty()) {
    FailNoDetections(context,
                     "the bag has no topic of detections whose type it defines; its topics are: " +
                         TopicList(bag.FindTopics([](const Topic&) { return true; })));
  }
  if (wanted.empty()) {
    // Topics are compared across a folder's bags, so that two cameras are not mixed.
    if (context.file.in_folder) readable.merge(Topics(context.bags.topics));
    if (readable.size() > 1)
      Fail(kBadInput, "choose a topic with `topic=NAME`: {}", TopicList(readable));
    if (context.file.in_folder) context.bags.topics = readable;
    return readable.begin()->first;
  }
  if (const std::optional<std::string> name = FindTopic(readable, wanted)) return *name;
  FailNoDetections(context, fmt::format("the bag has no detections on {}, only on {}", wanted,
                                        TopicList(readable)));
}

void ReadTopic(BagFile& bag, const std::string& name, ReadContext& context) {
  // Only the first file of a split recording has the static transforms.
  std::shared_ptr<PoseTree>& poses = context.bags.poses;
  if (!poses) poses = std::make_shared<PoseTree>();
  poses->AddAll(bag);
  size_t number = 0;
  const auto read = [&](const BagFile::Message& message) {
    context.records.Read(++number, [&](Observation& observation) {
      ReadVisionMessage(message.parse().first, observation, context);
      observation.t = observation.t.value_or(message.recorded);
      observation.pose = poses->At(*observation.t);
      if (!observation.pose && poses->has_motion())
        context.log.Skip("pose", "tf and odometry give none for one robot at the frame's time");
    });
    context.log.SetLine(number + 1);
  };
  bag.Read([&](const Topic& topic) { return topic.name == name && HasDetections(topic); }, read,
           /*is_last_pass=*/true);
  if (number == 0) FailNoDetections(context, fmt::format("the bag has no messages on {}", name));
}

}  // namespace

bool HasDetections(const Topic& topic) {
  if (topic.encoding == "json") return topic.type.find("Detection") != std::string::npos;
  const std::vector<MessageType> layouts = Layouts(topic);
  if (layouts.empty()) return false;
  // AprilTag's detections have no class.
  const auto names_class = [](const MessageType::Field& field) {
    return IsOneOf(field.name, "results name label class class_name class_id");
  };
  return std::ranges::any_of(layouts[0].FieldsOf(layouts[0].name()), [&](const auto& field) {
    return field.is_array && IsListOfDetections(field.name) &&
           field.type.find('/') != std::string::npos &&
           std::ranges::any_of(layouts[0].FieldsOf(field.type), names_class);
  });
}

}  // namespace ros

bool IsNamedAsBag(const std::filesystem::path& file) {
  const bool has_suffix = IsOneOf(file.extension().string(), ".zstd .zst .active");
  return IsOneOf((has_suffix ? file.stem() : file).extension().string(), ".mcap .db3 .bag");
}

bool StartsBag(std::string_view start) {
  return start.starts_with(ros::kMcapSignature.substr(0, 6)) ||
         start.starts_with(Trim(ros::kRos1Signature)) || start.starts_with(ros::kSqliteSignature);
}

bool IsBag(const std::filesystem::path& file) {
  if (std::error_code ignored; file == "-" || !std::filesystem::is_regular_file(file, ignored))
    return false;
  const std::string start = ReadStart(file, ros::kStartBytes);
  return StartsBag(start) || (ros::StartsZstd(start) && IsNamedAsBag(file));
}

bool IsCopyOfBag(const std::filesystem::path& file) {
  if (!IsNamedAsBag(file)) return false;
  std::error_code ignored;
  std::filesystem::path original = file.string() + ".zstd";
  if (file.stem().extension() == ".orig")
    original = file.parent_path() / file.stem().replace_extension(file.extension());
  return std::filesystem::exists(original, ignored);
}

bool DescribesBag(const std::filesystem::path& file) {
  std::error_code ignored;
  return file.filename() == "metadata.yaml" && std::filesystem::is_regular_file(file, ignored) &&
         ReadStart(file, ros::kStartBytes).starts_with("rosbag2_bagfile_information");
}

void ReadBag(ReadContext& context) {
  context.file.Found(kVisionMsgs, "a ROS bag");
  ros::BagFile bag(context.file.path);
  ros::ReadTopic(bag, ros::ChooseTopic(bag, context), context);
}

}  // namespace placegraph
