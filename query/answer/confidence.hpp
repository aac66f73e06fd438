#pragma once

#include "graph/scenes/name_resolver.hpp"
#include "query/model/fitted.hpp"

// The one model of whether an answer is right: a logistic regression on kConfidenceTerms, fitted by
// data/recipes/confidence.
namespace placegraph {

struct FrameScores;

// Of the answers with this confidence or more, nine in ten are right.
inline constexpr double kConfident = 0.8;

// `chance` is what the graph gives the winner.
ConfidenceTerms TermsOfConfidence(const NameResolver& resolver, const FrameScores& scored,
                                  float chance, size_t unknown_names, bool has_sensor);

// Sets the winner's probability to the model's. The others share the rest, and keep their order.
void ApplyConfidence(const ConfidenceTerms& weights, FrameScores& scored);

}  // namespace placegraph
