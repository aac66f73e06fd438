#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

// The three kinds of file that ROS records into. Each throws kBadInput at a fault, after it has
// handed over all that comes before.
namespace placegraph::ros {

struct Topic {
  std::string name;
  std::string type;      // "vision_msgs/msg/Detection2DArray".
  std::string encoding;  // "ros1", "cdr" or "json".
  std::string
      definition;  // The type's .msg text, and that of its parts. Empty if the bag lacks it.
};

struct BagVisitor {
  // Several ids may have one topic, and an id may be told of twice. Returns whether it is wanted.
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
