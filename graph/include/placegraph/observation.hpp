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
  std::vector<Look> looks;   // A graph does not store these.
  std::vector<View> views;   // Of a photograph.
  std::optional<Pose> pose;  // A graph does not store this either.

  bool operator==(const Observation&) const = default;
};

template <typename Type>
concept FrameLike = std::same_as<Type, Frame> || std::same_as<Type, Observation>;

// Either of them, borrowed.
struct FrameSpan {
  template <FrameLike Given>
  static FrameSpan Of(const Given& given) {
    FrameSpan span = {given.objects, given.signs, given.looks, given.views, given.t, given.pose};
    if constexpr (std::same_as<Given, Frame>) span.has_moved = given.has_moved;
    return span;
  }

  std::span<const Object> objects;
  std::span<const Sign> signs;
  std::span<const Look> looks;
  std::span<const View> views;
  std::optional<double> t;
  std::optional<Pose> pose;
  std::optional<bool> has_moved;
};

}  // namespace placegraph
