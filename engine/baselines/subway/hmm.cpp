#include "engine/baselines/subway/hmm.hpp"

#include <cmath>
#include <opencv2/core.hpp>

#include "engine/baselines/learning/samples.hpp"

namespace placegraph::signs::subway {
namespace {

constexpr size_t kMaxStates = 256;

// Added to every count, so that no sequence is impossible.
constexpr double kPseudocount = 0.01;

cv::Mat1d NormaliseRows(const cv::Mat1d& counts) {
  cv::Mat1d shares = counts + kPseudocount;
  for (int row = 0; row < shares.rows; ++row) shares.row(row) /= cv::sum(shares.row(row))[0];
  return shares;
}

// Rabiner's scaled forward pass. Row t of `alphas` is over the states after t symbols, where the
// last state is the start. The scales' product is the sequence's likelihood.
struct Forward {
  Forward(const Hmm& hmm, const Symbols& sequence)
      : alphas(static_cast<int>(sequence.size()) + 1, hmm.states() + 1, 0.0) {
    const int states = hmm.states();
    alphas(0, states) = 1;
    for (int t = 0; t + 1 < alphas.rows; ++t) {
      double* next = alphas[t + 1];
      for (int from = 0; from <= states; ++from) {
        const double alpha = alphas(t, from);
        const double* transitions = hmm.transitions[from];
        for (int to = 0; to < states; ++to) next[to] += alpha * transitions[to];
      }
      double scale = 0;
      for (int to = 0; to < states; ++to) scale += next[to] *= hmm.emissions(to, sequence[t]);
      for (int to = 0; to < states; ++to) next[to] /= scale;
      scales.push_back(scale);
    }
    double stop = 0;
    for (int from = 0; from <= states; ++from) {
      stop += alphas(alphas.rows - 1, from) * hmm.transitions(from, states);
    }
    scales.push_back(stop);
  }

  cv::Mat1d alphas;
  std::vector<double> scales;
};

}  // namespace

Hmm Hmm::Initial(std::span<const Symbols> sequences, int states) {
  const double pseudocount = 0.003 * static_cast<double>(sequences.size());
  cv::Mat1d transitions(states + 1, states + 1, pseudocount);
  cv::Mat1d emissions(states, kSymbolCount, pseudocount);
  for (const Symbols& sequence : sequences) {
    int from = states;
    for (size_t t = 0; t < sequence.size(); ++t) {
      const auto to = static_cast<int>(t * states / sequence.size());
      ++transitions(from, to);
      ++emissions(to, sequence[t]);
      from = to;
    }
    ++transitions(from, states);
  }
  return {NormaliseRows(transitions), NormaliseRows(emissions)};
}

Hmm Hmm::Reestimated(std::span<const Symbols> sequences) const {
  const int count = states();
  cv::Mat1d transition_counts(transitions.size(), 0.0);
  cv::Mat1d emission_counts(emissions.size(), 0.0);
  std::vector<double> backward(count + 1);
  std::vector<double> onward(count);
  for (const Symbols& sequence : sequences) {
    const Forward forward(*this, sequence);
    const auto length = static_cast<int>(sequence.size());
    for (int from = 0; from <= count; ++from) {
      backward[from] = transitions(from, count) / forward.scales[length];
      transition_counts(from, count) += forward.alphas(length, from) * backward[from];
    }
    for (int t = length - 1; t >= 0; --t) {
      for (int to = 0; to < count; ++to) {
        emission_counts(to, sequence[t]) += forward.alphas(t + 1, to) * backward[to];
        onward[to] = emissions(to, sequence[t]) * backward[to] / forward.scales[t];
      }
      for (int from = 0; from <= count; ++from) {
        const double alpha = forward.alphas(t, from);
        const double* row = transitions[from];
        double* counts = transition_counts[from];
        double sum = 0;
        for (int to = 0; to < count; ++to) {
          const double flow = row[to] * onward[to];
          counts[to] += alpha * flow;
          sum += flow;
        }
        backward[from] = sum;
      }
    }
  }
  return {NormaliseRows(transition_counts), NormaliseRows(emission_counts)};
}

double Hmm::LogLikelihood(const Symbols& sequence) const {
  const Forward forward(*this, sequence);
  double sum = 0;
  for (const double scale : forward.scales) sum += std::log(scale);
  return sum;
}

Hmm Hmm::Read(ByteReader& in) {
  const size_t states = in.Number(kMaxStates);
  ByteReader::Expect(states > 0);
  Hmm hmm = {ReadMatrix(in, CV_32F, states + 1, states + 1),
             ReadMatrix(in, CV_32F, states, kSymbolCount)};
  for (const cv::Mat1d& shares : {hmm.transitions, hmm.emissions}) {
    ByteReader::Expect(cv::checkRange(shares, true, nullptr, 1e-30, 1.001));
  }
  return hmm;
}

void Hmm::Write(ByteWriter& out) const {
  out.Number(states());
  WriteMatrix(transitions, CV_32F, out);
  WriteMatrix(emissions, CV_32F, out);
}

}  // namespace placegraph::signs::subway
