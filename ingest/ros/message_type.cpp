#include "ingest/ros/message_type.hpp"

#include <cctype>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/labels.hpp"
#include "ingest/core/values.hpp"

namespace placegraph::ros {
namespace {

// ROS 2 names a type both with and without "msg/".
std::string FullName(std::string_view type, std::string_view package) {
  if (type == "Header") return "std_msgs/Header";
  if (type == "time" || type == "duration") return "builtin_interfaces/Time";
  const size_t slash = type.find('/');
  if (slash != std::string_view::npos)
    return fmt::format("{}{}", type.substr(0, slash), type.substr(type.rfind('/')));
  const bool is_primitive = type.empty() || std::isupper(static_cast<unsigned char>(type[0])) == 0;
  return is_primitive ? std::string(type) : fmt::format("{}/{}", package, type);
}

// "string<=8[<=3] names ['a']". Nothing for a constant, such as "uint8 RED=1".
std::optional<MessageType::Field> ParseField(std::string_view line, std::string_view package) {
  const size_t gap = line.find_first_of(" \t");
  if (gap == std::string_view::npos) return std::nullopt;
  const std::string_view type = line.substr(0, gap), rest = Trim(line.substr(gap));
  const std::string_view name = rest.substr(0, rest.find_first_of(" \t="));
  if (Trim(rest.substr(name.size())).starts_with('=')) return std::nullopt;
  MessageType::Field field = {std::string(name),
                              FullName(type.substr(0, type.find_first_of("<[")), package)};
  if (const size_t open = type.find('['); open != std::string_view::npos) {
    field.is_array = true;
    field.length = ParseClassId(type.substr(open + 1, type.size() - open - 2));
  }
  return field;
}

// What is not read is given only by its size.
constexpr std::string_view kVisionLayout = R"(Header header
Detection[] detections
MSG: vision_msgs/Detection
Header header
Result[] results
float64[{box}] bbox
{tail}
MSG: vision_msgs/Result
string class_id
float64 score
float64[43] pose
MSG: std_msgs/Header
time stamp
string frame_id
MSG: vision_msgs/Source2D
Header header
uint32[2] size
string encoding
uint8 is_bigendian
uint32 step
uint8[] data
MSG: vision_msgs/Source3D
Header header
uint32[2] size
Field[] fields
bool is_bigendian
uint32[2] steps
uint8[] data
bool is_dense
MSG: vision_msgs/Field
string name
uint32 offset
uint8 datatype
uint32 count)";

// The types whose layouts have never changed.
constexpr std::string_view kCommonLayouts = R"(MSG: std_msgs/Header
time stamp
string frame_id
MSG: sensor_msgs/Image
Header header
uint32 height
uint32 width
string encoding
uint8 is_bigendian
uint32 step
uint8[] data
MSG: sensor_msgs/CompressedImage
Header header
string format
uint8[] data
MSG: tf2_msgs/TFMessage
geometry_msgs/TransformStamped[] transforms
MSG: geometry_msgs/TransformStamped
Header header
string child_frame_id
Pose transform
MSG: nav_msgs/Odometry
Header header
string child_frame_id
geometry_msgs/PoseWithCovariance pose
float64[42] twist
MSG: geometry_msgs/PoseWithCovariance
Pose pose
float64[36] covariance
MSG: geometry_msgs/Pose
Point position
Quaternion orientation
MSG: geometry_msgs/Point
float64 x
float64 y
float64 z
MSG: geometry_msgs/Quaternion
float64 x
float64 y
float64 z
float64 w)";

}  // namespace

MessageType::MessageType(std::string_view name, std::string_view definition)
    : name_(FullName(name, "")) {
  std::string type = name_;
  fields_.try_emplace(type);
  for (const std::string_view whole : Split(definition, '\n')) {
    const std::string_view line = Trim(whole.substr(0, whole.find('#')));
    if (line.starts_with("MSG:")) {
      fields_[type = FullName(Trim(line.substr(4)), "")].clear();
    } else if (auto field = ParseField(line, std::string_view(type).substr(0, type.find('/')))) {
      fields_[type].push_back(std::move(*field));
    }
  }
  fields_.try_emplace("builtin_interfaces/Time",
                      std::vector<Field>{{"sec", "uint32"}, {"nanosec", "uint32"}});
}

const std::vector<MessageType::Field>& MessageType::FieldsOf(const std::string& type) const {
  const auto found = fields_.find(type);
  if (found == fields_.end())
    Fail(kBadInput, "the bag does not define the type \"{}\"", Excerpt(type));
  return found->second;
}

std::vector<MessageType> KnownLayouts(std::string_view type) {
  const std::string name = FullName(type, "");
  if (IsOneOf(name,
              "sensor_msgs/Image sensor_msgs/CompressedImage tf2_msgs/TFMessage nav_msgs/Odometry"))
    return {MessageType(name, kCommonLayouts)};
  const bool is_3d = name == "vision_msgs/Detection3DArray";
  if (!is_3d && name != "vision_msgs/Detection2DArray") return {};
  const auto layout = [&](const std::string& tail) {
    return MessageType(
        name, fmt::format(kVisionLayout, fmt::arg("box", is_3d ? 10 : 5), fmt::arg("tail", tail)));
  };
  // From Galactic on, and in Foxy.
  return {
      layout("string id"),
      layout(fmt::format("Source{}D source\nbool is_tracking\nstring tracking_id", is_3d ? 3 : 2))};
}

}  // namespace placegraph::ros
