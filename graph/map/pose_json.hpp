#pragma once

#include <optional>

#include "graph/base/json.hpp"
#include "placegraph/pose.hpp"

namespace placegraph {

// Null without one.
inline OrderedJson PoseJson(const std::optional<Pose>& pose) {
  if (!pose) return {};
  return {{"x", pose->x}, {"y", pose->y}, {"z", pose->z}, {"yaw", pose->yaw}};
}

}  // namespace placegraph
