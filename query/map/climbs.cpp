#include "query/map/climbs.hpp"

#include <algorithm>
#include <cmath>

#include "graph/map/poses.hpp"

namespace placegraph {
namespace {

// In metres.
constexpr double kStride = 0.6;     // Longer than a tread, and than the bob of a hand.
constexpr double kMinLiftRise = 2;  // Less than that is someone who stoops.
constexpr double kLongestLiftStride = 1.8;
constexpr double kSteepestRamp = 1.0 / 6, kSteepestStairs = 3;

struct Stride {
  size_t moment = 0;  // At which it ends.
  Pose pose;
  double ground = 0, rise = 0;
  int direction = 0;  // 1 or -1 if it is steeper than a ramp.
};

std::vector<Stride> StridesOf(std::span<const Moment> walk) {
  std::vector<Stride> strides;
  bool is_broken = true;
  for (size_t i = 0; i < walk.size(); ++i) {
    is_broken = is_broken || walk[i].follows_break;
    const std::optional<Pose>& pose = walk[i].pose;
    if (!pose || (!is_broken && Distance(strides.back().pose, *pose) < kStride)) continue;
    const Pose from = is_broken ? *pose : strides.back().pose;
    Stride& stride =
        strides.emplace_back(Stride{i, *pose, GroundDistance(from, *pose), pose->z - from.z});
    if (std::abs(stride.rise) > kSteepestRamp * stride.ground)
      stride.direction = stride.rise > 0 ? 1 : -1;
    is_broken = false;
  }
  return strides;
}

WayKind KindOfClimb(std::span<const Stride> strides, std::span<const Moment> moments) {
  double ground = 0, rise = 0;
  bool is_followed = true;
  for (const Stride& stride : strides) {
    ground += stride.ground, rise += std::abs(stride.rise);
    is_followed = is_followed && std::abs(stride.rise) <= kLongestLiftStride;
  }
  const bool is_vertical =
      rise > kSteepestStairs * ground || (rise >= kMinLiftRise && ground < 2 * kStride);
  if (rise < (is_vertical ? kMinLiftRise : kMinFlight)) return WayKind::kLevel;
  return is_vertical && is_followed && std::ranges::none_of(moments, &Moment::shows_stairs)
             ? WayKind::kLift
             : WayKind::kStairs;
}

}  // namespace

std::vector<WayKind> FindClimbs(std::span<const Moment> walk) {
  const std::vector<Stride> strides = StridesOf(walk);
  std::vector<WayKind> climbs(walk.size(), WayKind::kLevel);
  for (size_t first = 1, end = 1; first < strides.size(); first = end) {
    while (end < strides.size() && strides[end].direction == strides[first].direction) ++end;
    if (strides[first].direction == 0) continue;
    // The robot may have stood at the foot for long.
    const Stride& foot = strides[first - 1];
    const auto is_at_foot = [&](const std::optional<Pose>& pose) {
      return pose && std::abs(pose->z - foot.pose.z) < kMinFlight / 4;
    };
    const size_t last = strides[end - 1].moment;
    size_t begin = strides[first].moment;
    while (!is_at_foot(walk[begin - 1].pose)) --begin;
    const WayKind kind = KindOfClimb(std::span(strides).first(end).subspan(first),
                                     walk.first(last + 1).subspan(begin));
    std::ranges::fill(std::span(climbs).first(last + 1).subspan(begin), kind);
  }
  return climbs;
}

void DropFalsePoses(std::span<Moment> walk) {
  constexpr double kJumpMetres = 3, kFastest = 3, kSpikeSeconds = 0.6, kAtOrigin = 0.05;
  std::vector<Moment*> since_jump;
  for (Moment& moment : walk) {
    if (!moment.pose) continue;
    const Moment* last = since_jump.empty() ? &moment : since_jump.back();
    if (GroundDistance(last->pose.value_or(Pose()), *moment.pose) >
        kJumpMetres + kFastest * (moment.time - last->time)) {
      const auto is_at_origin = [](const Moment* each) {
        return Distance(each->pose.value_or(Pose()), {}) < kAtOrigin;
      };
      if (last->time - since_jump[0]->time < kSpikeSeconds ||
          std::ranges::all_of(since_jump, is_at_origin)) {
        for (Moment* each : since_jump) each->pose.reset();
      }
      since_jump.clear();
    }
    since_jump.push_back(&moment);
  }
}

}  // namespace placegraph
