#include "ingest/ros/camera_topic.hpp"

#include <algorithm>

#include "ingest/core/walk.hpp"
#include "ingest/ros/bag.hpp"
#include "ingest/ros/detections.hpp"
#include "ingest/ros/pose_tree.hpp"

namespace placegraph::ros {
namespace {

bool HasImages(const Topic& topic) {
  return topic.encoding != "json" && topic.type.starts_with("sensor_msgs/") &&
         (topic.type.ends_with("/Image") || topic.type.ends_with("/CompressedImage"));
}

Topics TopicsIn(BagPaths files, const TopicTest& test) {
  Topics topics;
  for (const std::filesystem::path& file : files) {
    try {
      topics.merge(BagFile(file).FindTopics(test));
    } catch (const Error& error) {
      if (topics.empty()) Fail(error.kind(), "{}: {}", file.string(), error.what());
    }
  }
  return topics;
}

ImageMessage ReadImageMessage(const BagFile::Message& message) {
  const auto [json, bytes] = message.parse();
  const auto number = [&fields = json](std::string_view key) {
    const std::optional<Json> field = Field(fields, {key});
    return static_cast<int>(std::clamp(field ? Number(*field).value_or(0) : 0, 0.0, 2e9));
  };
  const std::string encoding(TextField(json, {"encoding"}));
  if (encoding.empty() && message.topic.type.ends_with("/Image"))
    Fail(kBadInput, "the image has no encoding");
  return {bytes,
          encoding,
          number("width"),
          number("height"),
          static_cast<size_t>(number("step")),
          number("is_bigendian") != 0,
          Stamp(json).value_or(message.recorded)};
}

}  // namespace

std::vector<std::filesystem::path> BagsAt(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> bags;
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    WalkFolder(path, [&](const std::filesystem::path& file) {
      if (IsNamedAsBag(file) && !IsCopyOfBag(file) && IsBag(file)) bags.push_back(file);
    });
  } else if (IsBag(path)) {
    bags.push_back(path);
  }
  return bags;
}

bool HasOnlyImages(BagPaths files, const std::string& topic) try {
  const Topics images = TopicsIn(files, HasImages);
  return topic.empty() ? !images.empty() && TopicsIn(files, HasDetections).empty()
                       : FindTopic(images, topic).has_value();
} catch (const Error&) {
  return false;  // The reader of observations says what is wrong.
}

std::string ChooseCameraTopic(BagPaths files, const std::string& wanted) {
  const std::string place = files[0].string();
  const Topics images = TopicsIn(files, HasImages);
  if (images.empty()) {
    Fail(kBadInput, "{}: the bag has no topic of images; its topics are: {}", place,
         TopicList(TopicsIn(files, [](const Topic&) { return true; })));
  }
  if (!wanted.empty()) {
    if (const std::optional<std::string> name = FindTopic(images, wanted)) return *name;
    Fail(kBadInput, "{}: the bag has no images on {}, only on {}", place, wanted,
         TopicList(images));
  }
  Topics cameras = images;
  std::erase_if(cameras, [&](const auto& topic) {
    const std::string& name = topic.first;
    const bool is_copy =
        name.ends_with("/compressed") && images.contains(name.substr(0, name.rfind('/')));
    return is_copy || name.find("depth") != std::string::npos;
  });
  if (cameras.size() != 1)
    Fail(kBadInput, "{}: choose a topic with `topic=NAME`: {}", place, TopicList(images));
  return cameras.begin()->first;
}

void ReadCameraTopic(BagPaths files, const std::string& topic,
                     const std::function<void(const ImageMessage&)>& visit) {
  PoseTree poses;
  bool has_any = false;
  for (const std::filesystem::path& file : files) {
    size_t number = 1;
    const auto read = [&](const BagFile::Message& message) {
      ImageMessage image = ReadImageMessage(message);
      image.pose = poses.At(image.stamp);
      visit(image);
      has_any = true, ++number;
    };
    try {
      BagFile bag(file);
      poses.AddAll(bag);
      bag.Read([&](const Topic& own) { return own.name == topic && HasImages(own); }, read,
               /*is_last_pass=*/true);
    } catch (const Error& error) {
      Fail(error.kind(), "{}:{}: {}", file.string(), number, error.what());
    }
  }
  if (!has_any) Fail(kBadInput, "{}: the bag has no messages on {}", files[0].string(), topic);
}

}  // namespace placegraph::ros
