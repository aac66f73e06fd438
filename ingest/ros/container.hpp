#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

// The three kinds of file that ROS records into. Each reader visits everything before an error, and
// then throws kBadInput.
namespace placegraph::ros {

struct Topic {
  std::string name;
  std::string type;        // "vision_msgs/msg/Detection2DArray".
  std::string encoding;    // "ros1", "cdr" or "json".
  std::string definition;  // The .msg text of the type and its parts, if the bag has it.
};

struct BagVisitor {
  // Several ids may have one topic, and an id may be reported twice. Returns whether it is wanted.
  std::function<bool(int64_t id, const Topic& topic)> topic;
  // If it is empty, the topics are read from the bag's index, where there is one.
  std::function<void(int64_t id, double seconds, std::string_view bytes)> message;
};

inline constexpr std::string_view kMcapSignature = "\x89MCAP0\r\n",
                                  kRos1Signature = "#ROSBAG V2.0\n",
                                  kSqliteSignature = "SQLite format 3";

void VisitMcap(const std::filesystem::path& path, const BagVisitor& visitor);
void VisitRos1Bag(const std::filesystem::path& path, const BagVisitor& visitor);
void VisitSqliteBag(const std::filesystem::path& path, const BagVisitor& visitor);

}  // namespace placegraph::ros
