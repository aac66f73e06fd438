#include "graph/map/poses.hpp"

#include <algorithm>
#include <cmath>

namespace placegraph {
namespace {

constexpr double kPoseSpacing = 0.4;
// No wall is taken to stand between two poses of one room that are this close.
constexpr double kLongestHop = 1;

}  // namespace

double GroundDistance(const Pose& a, const Pose& b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

double Distance(const Pose& a, const Pose& b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) +
                   (a.z - b.z) * (a.z - b.z));
}

const Pose& NearestPose(std::span<const Pose> poses, const Pose& to) {
  return *std::ranges::min_element(poses, {}, [&](const Pose& pose) { return Distance(pose, to); });
}

const Pose& MiddlePose(std::span<const Pose> poses) {
  Pose sum;
  for (const Pose& pose : poses) sum = {sum.x + pose.x, sum.y + pose.y, sum.z + pose.z};
  const auto count = static_cast<double>(poses.size());
  return NearestPose(poses, {sum.x / count, sum.y / count, sum.z / count});
}

void AddPose(const Pose& pose, std::vector<Pose>& poses) {
  const auto is_close = [&](const Pose& other) { return Distance(pose, other) < kPoseSpacing; };
  if (poses.size() < kMaxPosesInRoom && std::ranges::none_of(poses, is_close))
    poses.push_back(pose);
}

double LengthAlong(std::span<const Pose> poses, const Pose& from, const Pose& to) {
  struct Node {
    Pose pose;
    double cost = INFINITY, length = 0;
  };
  std::vector<Node> open = {{to}};
  for (const Pose& pose : poses) open.push_back({pose});
  // Dijkstra's search on the complete graph. A long hop is dear, and only bridges a gap.
  for (Node here = {from, 0};;) {
    for (Node& next : open) {
      const double hop = Distance(here.pose, next.pose);
      const double cost = here.cost + hop * std::pow(std::max(1.0, hop / kLongestHop), 6);
      if (cost < next.cost) next = {next.pose, cost, here.length + hop};
    }
    const auto nearest = std::ranges::min_element(open, {}, &Node::cost);
    if (nearest == open.begin()) return nearest->length;
    here = *nearest;
    open.erase(nearest);
  }
}

}  // namespace placegraph
