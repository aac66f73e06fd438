#pragma once

#include <concepts>
#include <optional>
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
  std::vector<View> views;  // Of a photograph.

  bool operator==(const Observation&) const = default;
};

template <typename Type>
concept FrameLike = std::same_as<Type, Frame> || std::same_as<Type, Observation>;

}  // namespace placegraph
