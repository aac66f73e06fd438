#pragma once

#include <span>
#include <vector>

#include "placegraph/pose.hpp"

// The poses at which a robot has stood in a room. No span here may be empty.
namespace placegraph {

inline constexpr size_t kMaxPosesInRoom = 1000;
inline constexpr double kMinFlight = 0.28;  // In metres: the least rise that poses show as steps.

// In metres.
double Distance(const Pose& a, const Pose& b);
double GroundDistance(const Pose& a, const Pose& b);

const Pose& NearestPose(std::span<const Pose> poses, const Pose& to);

// The one nearest to their mean, which may itself lie in a wall.
const Pose& MiddlePose(std::span<const Pose> poses);

// Unless it is close to one of them, or they are at the limit.
void AddPose(const Pose& pose, std::vector<Pose>& poses);

// The length of the way from one place to another that keeps to the poses, and so goes round
// corners.
double LengthAlong(std::span<const Pose> poses, const Pose& from, const Pose& to);

}  // namespace placegraph
