#include "engine/baselines/almeida/standardiser.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

namespace placegraph::signs {

Standardiser::Standardiser(const Samples& samples) {
  // Keeps a feature that never varies in training from swamping the rest when it does.
  constexpr double kMinDeviation = 1e-4;
  const cv::Mat1f columns = samples.Matrix().t();
  mean_.create(1, columns.rows);
  scale_.create(1, columns.rows);
  for (int i = 0; i < columns.rows; ++i) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(columns.row(i), mean, deviation);
    mean_(i) = static_cast<float>(mean[0]);
    scale_(i) = static_cast<float>(1 / (deviation[0] + kMinDeviation));
  }
}

Standardiser::Standardiser(ByteReader& in, size_t width)
    : mean_(ReadMatrix(in, CV_32F, 1, width)), scale_(ReadMatrix(in, CV_32F, 1, width)) {}

void Standardiser::Write(ByteWriter& out) const {
  WriteMatrix(mean_, CV_32F, out);
  WriteMatrix(scale_, CV_32F, out);
}

std::vector<float> Standardiser::Apply(std::span<const float> features) const {
  std::vector<float> scaled(features.size());
  for (int i = 0; i < mean_.cols; ++i) scaled[i] = (features[i] - mean_(i)) * scale_(i);
  return scaled;
}

Samples Standardiser::Apply(const Samples& samples) const {
  cv::Mat1f scaled(static_cast<int>(samples.size()), mean_.cols);
  for (int i = 0; i < scaled.rows; ++i) std::ranges::copy(Apply(samples[i]), scaled[i]);
  return {scaled, samples.labels(), samples.groups(), samples.classes()};
}

}  // namespace placegraph::signs
