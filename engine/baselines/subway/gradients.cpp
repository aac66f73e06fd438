#include "engine/baselines/subway/gradients.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "engine/baselines/subway/blob.hpp"

namespace placegraph::signs::subway {
namespace {

constexpr int kPaddedSide = kShapeSide + 2;

// How much each row or column counts in each block. The Gaussians overlap, so that a stroke which
// moves by a pixel does not jump from one block to the next.
cv::Mat1f BlockWeights() {
  constexpr double kPitch = static_cast<double>(kShapeSide) / kGradientBlocks;
  constexpr double kSigma = std::numbers::sqrt2 * kPitch / std::numbers::pi;
  cv::Mat1f weights(kPaddedSide, kGradientBlocks);
  for (int pixel = 0; pixel < kPaddedSide; ++pixel) {
    for (int block = 0; block < kGradientBlocks; ++block) {
      const double offset = (pixel - 0.5 - (block + 0.5) * kPitch) / kSigma;
      weights(pixel, block) = static_cast<float>(std::exp(-offset * offset / 2));
    }
  }
  return weights;
}

}  // namespace

std::vector<float> GradientFeatures(const cv::Mat1b& shape) {
  static const cv::Mat1f weights = BlockWeights();
  cv::Mat1b padded;
  cv::copyMakeBorder(shape, padded, 1, 1, 1, 1, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, 0);
  cv::Mat1f dx;
  cv::Mat1f dy;
  cv::Sobel(padded, dx, CV_32F, 1, 0, 3, 1, 0, cv::BORDER_CONSTANT);
  cv::Sobel(padded, dy, CV_32F, 0, 1, 3, 1, 0, cv::BORDER_CONSTANT);

  std::vector<float> features(kGradientWidth);
  for (int y = 0; y < kPaddedSide; ++y) {
    for (int x = 0; x < kPaddedSide; ++x) {
      const float across = std::abs(dx(y, x));
      const float down = std::abs(dy(y, x));
      if (across + down == 0) continue;
      // The gradient is the sum of a vector along an axis and one along a diagonal.
      const bool right = dx(y, x) > 0;
      const bool below = dy(y, x) > 0;
      const int axis = across > down ? (right ? 0 : 4) : (below ? 2 : 6);
      const int diagonal = below ? (right ? 1 : 3) : (right ? 7 : 5);
      for (int block = 0; block < kGradientBlocks * kGradientBlocks; ++block) {
        const float weight =
            weights(y, block / kGradientBlocks) * weights(x, block % kGradientBlocks);
        features[block * 8 + axis] += weight * std::abs(across - down);
        features[block * 8 + diagonal] +=
            weight * std::numbers::sqrt2_v<float> * std::min(across, down);
      }
    }
  }
  cv::sqrt(features, features);
  cv::normalize(features, features);
  return features;
}

}  // namespace placegraph::signs::subway
