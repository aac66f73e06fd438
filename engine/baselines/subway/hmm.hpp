#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

#include "engine/baselines/subway/skeleton.hpp"
#include "graph/base/bytes.hpp"

namespace placegraph::signs::subway {

// A hidden Markov model of symbol sequences, with their lengths.
struct Hmm {
  // Left to right, with each sequence shared evenly between the states. Other moves are unlikely
  // but possible, since a skeleton's walk does not always start at the same end.
  static Hmm Initial(std::span<const Symbols> sequences, int states);

  static Hmm Read(ByteReader& in);
  void Write(ByteWriter& out) const;

  // One step of Baum-Welch.
  Hmm Reestimated(std::span<const Symbols> sequences) const;

  double LogLikelihood(const Symbols& sequence) const;

  int states() const { return emissions.rows; }

  // Each row sums to 1. The last row of `transitions` is the start, and its last column the stop.
  cv::Mat1d transitions;
  cv::Mat1d emissions;
};

}  // namespace placegraph::signs::subway
