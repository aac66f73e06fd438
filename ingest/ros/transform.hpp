#pragma once

#include <array>

#include "ingest/json/value.hpp"
#include "placegraph/pose.hpp"

namespace placegraph::ros {

// Where a child frame lies in its parent.
struct Transform {
  std::array<double, 3> shift = {};
  std::array<double, 4> turn = {0, 0, 0, 1};  // A unit quaternion: x, y, z and w.
};

// A geometry_msgs Pose or Transform. Throws kBadInput.
Transform ReadTransform(Json json);

Transform operator*(const Transform& parent, const Transform& child);

Transform Inverse(const Transform& transform);

// `share` of the way from one to the other.
Transform Between(const Transform& from, const Transform& to, double share);

// Its yaw is that of the frame's x axis.
Pose ToPose(const Transform& transform);

}  // namespace placegraph::ros
