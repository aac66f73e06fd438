#pragma once

#include <span>

#include "query/model/cue.hpp"

// The one place that decides whether an answer is `confident`.
namespace placegraph {

// Of the answers with this confidence or more, nine in ten are right.
inline constexpr double kConfident = 0.8;

// What an answer rests on.
enum class Grounds {
  kShaky,      // Never enough to act on, whatever the scores.
  kGlimpse,    // A detector's frame, a few names, a sign or a look.
  kInventory,  // A long list of all that is there.
};

struct Seen {
  std::span<const Cue> cues;
  size_t unknown_names = 0;
  bool has_look_or_plate = false;
  bool has_sensor = false;
};

Grounds GroundsOf(const Seen& seen);

bool IsConfident(double confidence, Grounds grounds);

}  // namespace placegraph
