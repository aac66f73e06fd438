#pragma once

#include <span>

#include "placegraph/read.hpp"

namespace placegraph {

// So many of a file's first observations tell what it is.
inline constexpr size_t kInputSample = 200;

// The longest time between two frames of a walk, in seconds.
inline constexpr double kLongestWalkStep = 5;

// Whether they are the frames of a walk, and not rooms. Throws kBadInput if they could be either.
bool IsWalk(std::span<const Record> sample);

// Whether a frame of the time `next` goes on from one of the time `last`, as in a recording that
// was split.
inline bool IsContinued(std::optional<double> last, std::optional<double> next) {
  return last && next && *next >= *last && *next - *last <= kLongestWalkStep;
}

}  // namespace placegraph
