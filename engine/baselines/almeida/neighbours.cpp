#include "engine/baselines/almeida/neighbours.hpp"

#include <algorithm>

namespace placegraph::signs {

NearestNeighbours::NearestNeighbours(const Samples& samples)
    : classes_(samples.classes()), labels_(samples.labels()), vectors_(samples.Matrix()) {}

NearestNeighbours::NearestNeighbours(ByteReader& in, size_t classes, size_t width)
    : classes_(classes), labels_(in.Length()) {
  ByteReader::Expect(!labels_.empty());
  for (uint32_t& label : labels_) label = in.Number(classes - 1);
  vectors_ = ReadMatrix(in, CV_16F, labels_.size(), width);
}

void NearestNeighbours::Write(ByteWriter& out) const {
  out.Number(labels_.size());
  for (const uint32_t label : labels_) out.Number(label);
  WriteMatrix(vectors_, CV_16F, out);
}

std::vector<double> NearestNeighbours::Probabilities(std::span<const float> features) const {
  std::vector<std::pair<float, uint32_t>> nearest(labels_.size());
  for (size_t i = 0; i < labels_.size(); ++i) {
    nearest[i] = {SquaredDistance(features, Row(vectors_, i)), labels_[i]};
  }
  const int voters = std::min(5, vectors_.rows);
  std::ranges::partial_sort(nearest, nearest.begin() + voters);
  std::vector<double> shares(classes_);
  double total = 0;
  for (int rank = 0; rank < voters; ++rank) {
    const double vote = 1 + 1e-6 / (1 << rank);
    shares[nearest[rank].second] += vote;
    total += vote;
  }
  for (double& share : shares) share /= total;
  return shares;
}

}  // namespace placegraph::signs
