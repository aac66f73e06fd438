#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "placegraph/frame.hpp"

namespace placegraph {

// A frame's evidence as a file holds it: for one image, frame or room, with its id and scene.
struct Observation {
  std::string id;     // Empty if it has none.
  std::string scene;  // Needed only to ingest or evaluate.
  std::vector<Object> objects;
  std::optional<double> t;
  std::vector<Sign> signs;
  std::vector<Look> looks;  // A graph does not store these.

  bool operator==(const Observation&) const = default;
};

template <typename Type>
concept FrameLike = std::same_as<Type, Frame> || std::same_as<Type, Observation>;

inline std::span<const float> ViewOf(const Frame& frame) { return frame.view; }
inline std::span<const float> ViewOf(const Observation& /*observation*/) { return {}; }

}  // namespace placegraph
