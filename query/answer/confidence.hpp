#pragma once

#include <span>

#include "graph/scenes/name_resolver.hpp"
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
  kSegmented,  // A long list from one network, whose labels err together.
};

// What the signs and plates of a frame have to do with its answer.
enum class SignsRole {
  kBeside,    // There are none, or they say little for the winner.
  kBearing,   // They speak for it.
  kDisputed,  // They carry it against the rest of the frame.
};

struct Seen {
  std::span<const Cue> cues;
  size_t unknown_names = 0;
  bool has_look = false;
  bool has_sensor = false;
  SignsRole signs = SignsRole::kBeside;
  bool is_ill_founded = false;  // It leans on guesses, or most of the things do not belong there.
};

Grounds GroundsOf(const NameResolver& resolver, const Seen& seen);

// Of a list that is firm enough to have any.
Grounds GroundsOfList(size_t cues, bool has_sensor);

// The least confidence that is `confident`.
double BarOf(Grounds grounds);
bool IsConfident(double confidence, Grounds grounds);

}  // namespace placegraph
