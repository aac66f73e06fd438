#pragma once

#include "graph/scenes/name_resolver.hpp"

// The one place that decides whether an answer is `confident`.
namespace placegraph {

class Scorer;
struct FrameScores;

// Of the answers with this confidence or more, nine in ten are right.
inline constexpr double kConfident = 0.8;

enum class EvidenceKind {
  kUnreliable,    // Never enough to act on, whatever the scores.
  kSingleFrame,   // A detector's frame, a few names, a sign or a look.
  kCompleteList,  // A long list of all that is there.
  kSegmentation,  // A long list from one network, whose errors are correlated.
};

// How a frame's signs and plates affected its answer.
enum class SignsRole {
  kNeutral,     // There are none, or they say little for the winner.
  kSupporting,  // They favour the winner.
  kDisputed,    // They chose a winner that the rest of the frame contradicts.
};

EvidenceKind EvidenceKindOf(const NameResolver& resolver, const Scorer& scorer,
                            const FrameScores& scored, size_t unknown_names, bool has_guesses,
                            bool has_sensor);

// For a list that is known to be reliable.
EvidenceKind EvidenceKindOfList(size_t cues, bool has_sensor);

// The least confidence that is `confident`.
double ConfidenceThreshold(EvidenceKind evidence_kind);
bool IsConfident(double confidence, EvidenceKind evidence_kind);

}  // namespace placegraph
