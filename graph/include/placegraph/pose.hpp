#pragma once

namespace placegraph {

// Where a robot or a camera is, in the map's frame: metres, with z upwards, and radians
// anticlockwise from the x axis.
struct Pose {
  double x = 0, y = 0, z = 0, yaw = 0;

  bool operator==(const Pose&) const = default;
};

}  // namespace placegraph
