#include "ingest/ros/bag.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "graph/base/files.hpp"
#include "graph/base/text.hpp"
#include "ingest/ros/container.hpp"
#include "ingest/ros/decompress.hpp"
#include "ingest/ros/detections.hpp"
#include "ingest/ros/message_json.hpp"

namespace placegraph {
namespace ros {
namespace {

namespace fs = std::filesystem;

constexpr size_t kStartBytes = 32, kMaxTopics = 100'000, kMaxListed = 20;

// rosbag2 may compress a whole file, but neither SQLite nor an index can be read in order.
class DecompressedFile {
 public:
  DecompressedFile() : path_((fs::temp_directory_path() / "placegraph-XXXXXX").string()) {
    const int descriptor = mkstemp(path_.data());
    if (descriptor < 0) FailWithErrno(path_);
    close(descriptor);
  }
  DecompressedFile(const DecompressedFile&) = delete;
  DecompressedFile& operator=(const DecompressedFile&) = delete;
  ~DecompressedFile() { unlink(path_.c_str()); }

  fs::path Fill(const fs::path& compressed) const {
    FileSource file(compressed);
    const std::unique_ptr<ByteSource> source = Decompress("zstd", file);
    std::ofstream copy(path_, std::ios::binary);
    for (std::string block(size_t{1} << 20, 0);
         const size_t size = source->ReadSome(block.data(), block.size());) {
      if (!copy.write(block.data(), static_cast<std::streamsize>(size)).flush())
        FailWithErrno(path_);
    }
    return path_;
  }

 private:
  std::string path_;
};

void Visit(const fs::path& file, const BagVisitor& visitor) {
  const std::string start = ReadStart(file, kStartBytes);
  if (start.starts_with(kMcapSignature)) return VisitMcap(file, visitor);
  if (start.starts_with(kRos1Signature)) return VisitRos1Bag(file, visitor);
  if (start.starts_with(kSqliteSignature)) return VisitSqliteBag(file, visitor);
  throw NotAnnotations("this is no MCAP file, ROS 2 database or ROS 1 bag");
}

std::vector<MessageType> Layouts(const Topic& topic) {
  if (topic.definition.empty()) return KnownLayouts(topic.type);
  return {MessageType(topic.type, topic.definition)};
}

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

// One part of a split recording may have been closed before the detector started.
[[noreturn]] void FailNoDetections(ReadContext& context, const std::string& cause) {
  context.bags.skip_reason = fmt::format("{}: {}", context.file.path.string(), cause);
  throw NotAnnotations(cause, "none of the detections in it");
}

// Each name with its type.
using Topics = std::map<std::string, std::string>;

std::string TopicList(const Topics& topics) {
  std::vector<std::string> names;
  for (const auto& [name, type] : topics) {
    names.push_back(names.size() < kMaxListed ? fmt::format("{} ({})", name, type) : "and more");
    if (names.size() > kMaxListed) break;
  }
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
}

std::string ChooseTopic(const fs::path& file, ReadContext& context) {
  const std::string& wanted = context.options.topic;
  Topics all, readable;
  try {
    Visit(file, {[&](int64_t, const Topic& topic) {
            all[topic.name] = topic.type;
            CheckLimit(all.size(), kMaxTopics, "the bag", "topics");
            if (HasDetections(topic)) readable[topic.name] = topic.type;
            return false;
          }});
  } catch (const Error&) {
    // The error is thrown again later, after the messages before it.
    if (readable.empty() || all.size() > kMaxTopics) throw;
  }
  if (readable.empty()) {
    FailNoDetections(context,
                     "the bag has no topic of detections whose type it defines; its topics are: " +
                         TopicList(all));
  }
  if (wanted.empty()) {
    // Topics are compared across a folder's bags, so that two cameras are not mixed.
    if (context.file.in_folder) readable.merge(Topics(context.bags.topics));
    if (readable.size() > 1)
      Fail(kBadInput, "choose a topic with `topic=NAME`: {}", TopicList(readable));
    if (context.file.in_folder) context.bags.topics = readable;
    return readable.begin()->first;
  }
  for (const std::string& name : {wanted, '/' + wanted, wanted.substr(1)}) {
    if (readable.contains(name)) return name;
  }
  FailNoDetections(context, fmt::format("the bag has no detections on {}, only on {}", wanted,
                                        TopicList(readable)));
}

class Channel {
 public:
  explicit Channel(const Topic& topic) : encoding_(topic.encoding), layouts_(Layouts(topic)) {}

  std::string ToJson(std::string_view bytes) {
    // rosbag2 may compress each message, and no CDR message starts like zstd.
    const std::string decompressed =
        encoding_ == "cdr" && StartsZstd(bytes) ? Decompressed(bytes) : "";
    if (!decompressed.empty()) bytes = decompressed;
    if (encoding_ == "json") return std::string(bytes);
    for (size_t layout = 0; layout + 1 < layouts_.size(); ++layout) {
      try {
        return BytesToJson(layouts_[layout], encoding_, bytes);
      } catch (const Error&) {
        continue;
      }
    }
    return BytesToJson(layouts_.back(), encoding_, bytes);
  }

 private:
  static std::string Decompressed(std::string_view compressed) {
    MemorySource memory(compressed);
    const std::unique_ptr<ByteSource> source = Decompress("zstd", memory);
    std::string bytes;
    for (char block[1 << 14];;) {
      const size_t size = source->ReadSome(block, sizeof block);
      if (size == 0) return bytes;
      CheckBytes(bytes.append(block, size).size(), kMaxMessageBytes, "the message");
    }
  }

  std::string encoding_;
  std::vector<MessageType> layouts_;
};

void ReadTopic(const fs::path& file, const std::string& name, ReadContext& context,
               const std::function<void()>& on_open) {
  std::map<int64_t, Channel> channels;
  JsonParser parser;
  size_t number = 0;
  const auto open = [&](int64_t id, const Topic& topic) {
    on_open();
    if (topic.name != name || !HasDetections(topic)) return false;
    channels.try_emplace(id, topic);
    return true;
  };
  const auto read = [&](int64_t id, double recorded, std::string_view bytes) {
    context.records.Read(++number, [&](Observation& observation) {
      const auto channel = channels.find(id);
      if (channel == channels.end()) FailTruncated();
      ReadVisionMessage(parser.ParseUnpadded(channel->second.ToJson(bytes)), observation, context);
      if (!observation.t) observation.t = recorded;
    });
    context.log.SetLine(number + 1);
  };
  Visit(file, {open, read});
  if (number == 0) FailNoDetections(context, fmt::format("the bag has no messages on {}", name));
}

}  // namespace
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
  std::filesystem::path file = context.file.path;
  std::optional<ros::DecompressedFile> decompressed;
  if (ros::StartsZstd(ReadStart(file, ros::kStartBytes))) file = decompressed.emplace().Fill(file);
  // Once it is open the copy needs no name, and so does not outlive a reader that is killed.
  ros::ReadTopic(file, ros::ChooseTopic(file, context), context, [&] { decompressed.reset(); });
}

}  // namespace placegraph
