#include "engine/baselines/almeida/perceptron.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <opencv2/core.hpp>

#include "query/train/random.hpp"

namespace placegraph::signs {
namespace {

constexpr int kHiddenUnits = 100;
constexpr int kBatch = 128;
constexpr int kSteps = 600;  // At least: small sets get more epochs.
constexpr int kMinEpochs = 30;

// A last column of ones, which makes the last row of a layer's weights its biases.
cv::Mat1f WithOnes(const cv::Mat1f& matrix) {
  cv::Mat1f wider;
  cv::copyMakeBorder(matrix, wider, 0, 0, 0, 1, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, 1);
  return wider;
}

cv::Mat1f Logistic(cv::Mat1f values) {
  for (float& value : values) value = 1 / (1 + std::exp(-std::clamp(value, -20.0F, 20.0F)));
  return values;
}

// Backpropagates a gradient through logistic units.
cv::Mat1f LogisticBackward(const cv::Mat1f& gradient, const cv::Mat1f& outputs) {
  return gradient.mul(outputs - outputs.mul(outputs));
}

cv::Mat1f GlorotWeights(int inputs, int units, Random& random) {
  const float limit = std::sqrt(6.0F / static_cast<float>(inputs + units));
  cv::Mat1f weights(inputs + 1, units, 0.0F);
  std::generate_n(weights[0], inputs * units, [&] { return random.Between(-limit, limit); });
  return weights;
}

class Adam {
 public:
  explicit Adam(cv::Size size) : mean_(size, 0.0F), square_(size, 0.0F) {}

  void Step(cv::Mat1f& weights, const cv::Mat1f& gradient) {
    ++steps_;
    cv::addWeighted(mean_, 0.9, gradient, 0.1, 0, mean_);
    cv::multiply(gradient, gradient, scratch_);
    cv::addWeighted(square_, 0.999, scratch_, 0.001, 1e-19, square_);
    cv::sqrt(square_, scratch_);
    cv::divide(mean_, scratch_, scratch_);
    const double rate = 1e-3 * std::sqrt(1 - std::pow(0.999, steps_)) / (1 - std::pow(0.9, steps_));
    cv::scaleAdd(scratch_, -rate, weights, weights);
  }

 private:
  cv::Mat1f mean_;
  cv::Mat1f square_;
  cv::Mat1f scratch_;
  int steps_ = 0;
};

}  // namespace

Perceptron::Perceptron(const Samples& samples) {
  const cv::Mat1f inputs = WithOnes(samples.Matrix());

  Random random(0);
  hidden_ = GlorotWeights(inputs.cols - 1, kHiddenUnits, random);
  output_ = GlorotWeights(kHiddenUnits, static_cast<int>(samples.classes()), random);
  Adam hidden_adam(hidden_.size());
  Adam output_adam(output_.size());
  cv::Mat1f batch(kBatch, inputs.cols);
  for (int step = 0; step < std::max(kSteps, kMinEpochs * inputs.rows / kBatch); ++step) {
    cv::Mat1f wanted(kBatch, output_.cols, 0.0F);
    for (int row = 0; row < kBatch; ++row) {
      const auto drawn = static_cast<int>(random.Below(inputs.rows));
      inputs.row(drawn).copyTo(batch.row(row));
      wanted(row, static_cast<int>(samples.labels()[drawn])) = 1;
    }
    const cv::Mat1f hidden = WithOnes(Logistic(batch * hidden_));
    const cv::Mat1f outputs = Logistic(hidden * output_);
    const cv::Mat1f output_gradient = LogisticBackward(outputs - wanted, outputs);
    const cv::Mat1f hidden_gradient = LogisticBackward(output_gradient * output_.t(), hidden);
    output_adam.Step(output_, hidden.t() * output_gradient);
    hidden_adam.Step(hidden_, batch.t() * hidden_gradient.colRange(0, kHiddenUnits));
  }
}

Perceptron::Perceptron(ByteReader& in, size_t classes, size_t width) {
  const size_t units = in.Length();
  ByteReader::Expect(units > 0);
  hidden_ = ReadMatrix(in, CV_32F, width + 1, units);
  output_ = ReadMatrix(in, CV_32F, units + 1, classes);
}

void Perceptron::Write(ByteWriter& out) const {
  out.Number(hidden_.cols);
  WriteMatrix(hidden_, CV_32F, out);
  WriteMatrix(output_, CV_32F, out);
}

std::vector<double> Perceptron::Probabilities(std::span<const float> features) const {
  cv::Mat1f row(1, hidden_.rows, 1.0F);
  std::ranges::copy(features, row[0]);
  const cv::Mat1f hidden = WithOnes(Logistic(row * hidden_));
  const cv::Mat1f outputs = Logistic(hidden * output_);
  std::vector<double> shares(outputs[0], outputs[0] + outputs.cols);
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

}  // namespace placegraph::signs
