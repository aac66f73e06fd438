#include "ingest/ros/pose_tree.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "ingest/ros/detections.hpp"

namespace placegraph::ros {
namespace {

// In seconds.
constexpr double kSamplePeriod = 0.1, kLongestHold = 0.5, kLongestBridge = 2, kClockRestart = 5;
constexpr size_t kMaxFrames = 10'000, kMaxTreeDepth = 32;

// ROS 1 may write "/map" for "map".
std::string FrameName(Json json, std::string_view key) {
  const std::string_view name = TextField(json, {key});
  return std::string(name.substr(name.starts_with('/') ? 1 : 0));
}

// Without a robot's namespace.
std::string_view Leaf(std::string_view name) { return name.substr(name.rfind('/') + 1); }

std::string ParentOf(Json stamped) {
  return FrameName(Required(stamped, "header", "a transform"), "frame_id");
}

bool IsWorld(std::string_view frame) {
  return IsOneOf(Leaf(frame), "map world camera_init") || Leaf(frame).starts_with("odom");
}

constexpr std::string_view kBases = "base_link base_footprint base body camera_link";

bool HasPoses(const Topic& topic) {
  return IsOneOf(Leaf(topic.type), "TFMessage tfMessage Odometry") && !Layouts(topic).empty();
}

}  // namespace

void PoseTree::Append(double t, const std::string& parent, const Transform& transform, Link& link) {
  has_motion_ = has_motion_ || !link.is_held;
  auto& samples = link.samples;
  if (parent != link.parent || (!samples.empty() && t < samples.back().first - kClockRestart))
    samples.clear();
  link.parent = parent;
  if (!samples.empty() && t < samples.back().first) return;
  if (samples.size() > 1 && t - samples[samples.size() - 2].first < kSamplePeriod)
    samples.pop_back();
  samples.emplace_back(t, transform);
  while (t - samples[0].first > kept_seconds_) samples.pop_front();
}

void PoseTree::Add(Json message, const std::string& topic) {
  if (const std::optional<Json> transforms = Field(message, {"transforms"})) {
    for (const Json stamped : List(*transforms, "\"transforms\"")) {
      Transform transform = ReadTransform(Required(stamped, "transform", "a transform"));
      std::string child = FrameName(stamped, "child_frame_id"), parent = ParentOf(stamped);
      // Some legged robots hang the world from their body.
      if (IsWorld(child) && IsOneOf(Leaf(parent), kBases))
        child.swap(parent), transform = Inverse(transform);
      if (links_.size() >= kMaxFrames && !links_.contains(child)) continue;
      Link& link = links_[child];
      // A localiser corrects the odometry only now and then.
      link.is_held = topic.ends_with("static") || Leaf(child).starts_with("odom");
      Append(Stamp(stamped).value_or(0), parent, transform, link);
    }
    return;
  }
  const Transform transform =
      ReadTransform(Required(Required(message, "pose", "odometry"), "pose", "odometry"));
  const std::string child = FrameName(message, "child_frame_id");
  if (odometry_topic_.empty()) odometry_topic_ = topic, odometry_child_ = child;
  if (child != odometry_child_ && Leaf(child) == Leaf(odometry_child_)) has_two_robots_ = true;
  if (topic == odometry_topic_)
    Append(Stamp(message).value_or(0), ParentOf(message), transform, odometry_);
}

void PoseTree::AddAll(BagFile& bag) try {
  if (bag.FindTopics(HasPoses).empty()) return;
  const auto add = [&](const BagFile::Message& message) {
    try {
      Add(message.parse().first, message.topic.name);
    } catch (const Error&) {
      return;  // A localiser that is lost may publish NaN.
    }
  };
  bag.Read(HasPoses, add, /*is_last_pass=*/false);
} catch (const Error&) {
  return;  // The pass that reads the frames meets the same damage, and reports it.
}

std::optional<Transform> PoseTree::Link::At(double t) const {
  if (samples.empty()) return std::nullopt;
  const auto next = std::ranges::upper_bound(samples, t, {}, &std::pair<double, Transform>::first);
  const auto& [before, from] = next == samples.begin() ? *next : next[-1];
  const auto& [after, to] = next == samples.end() ? next[-1] : *next;
  if (is_held) return from;
  if (before < after && after - before <= kLongestBridge)
    return Between(from, to, (t - before) / (after - before));
  if (std::abs(t - before) <= kLongestHold) return from;
  return std::abs(after - t) <= kLongestHold ? std::optional(to) : std::nullopt;
}

std::optional<Pose> PoseTree::InWorld(const Link& first, double t, bool needs_world) const {
  Transform total;
  bool moves = false;
  const Link* link = &first;
  for (size_t depth = 0; depth < kMaxTreeDepth; ++depth) {
    const std::optional<Transform> own = link->At(t);
    if (!own) return std::nullopt;
    total = *own * total;
    moves = moves || !link->is_held;
    const auto above = links_.find(link->parent);
    if (Leaf(link->parent) == "map" || above == links_.end())
      return moves && (IsWorld(link->parent) || !needs_world) ? std::optional(ToPose(total))
                                                              : std::nullopt;
    link = &above->second;
  }
  return std::nullopt;
}

std::optional<Pose> PoseTree::At(double t) const {
  if (has_two_robots_) return std::nullopt;
  for (const std::string_view base : Split(kBases, ' ')) {
    std::vector<Pose> found;
    for (const auto& [child, link] : links_) {
      if (const auto pose =
              Leaf(child) == base ? InWorld(link, t, /*needs_world=*/true) : std::nullopt)
        found.push_back(*pose);
    }
    if (!found.empty()) return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
  }
  return InWorld(odometry_, t, /*needs_world=*/false);
}

}  // namespace placegraph::ros
