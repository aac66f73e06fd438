#include "engine/baselines/almeida/descriptors.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <span>

namespace placegraph::signs {
namespace {

using std::numbers::pi;

constexpr int kSide = 128;
constexpr float kPixelShare = 1.0F / (kSide * kSide);
constexpr int kOrientations = 8;

constexpr int kLbpPoints = 8;
constexpr int kLbpRadius = 2;
constexpr int kLbpBins = 59;

constexpr int kColourBins = 64;

constexpr int kHogCell = 16;
constexpr int kHogCells = kSide / kHogCell;

constexpr int kDaisyStep = 16;
constexpr int kDaisyRadius = 16;
constexpr int kDaisyRings = 2;
constexpr int kDaisyPetals = 8;
constexpr int kDaisyGrid = (kSide - 2 * kDaisyRadius) / kDaisyStep;
constexpr int kDaisyWidth = (kDaisyRings * kDaisyPetals + 1) * kOrientations;

// Each of the 58 patterns with at most two changes round the circle has a bin, by its number of
// ones and its rotation. All others share the last.
int LbpBin(uint8_t pattern) {
  const int ones = std::popcount(pattern);
  if (ones == 0) return 0;
  if (ones == kLbpPoints) return kLbpBins - 2;
  const auto run = static_cast<uint8_t>((1U << ones) - 1);
  for (int turn = 0; turn < kLbpPoints; ++turn) {
    if (std::rotr(run, turn) == pattern) return 1 + (ones - 1) * kLbpPoints + turn;
  }
  return kLbpBins - 1;
}

std::vector<float> Lbp(const cv::Mat1b& grey) {
  constexpr int kMargin = kLbpRadius + 1;
  cv::Mat1b padded;
  cv::copyMakeBorder(grey, padded, kMargin, kMargin, kMargin, kMargin, cv::BORDER_CONSTANT, 0);
  cv::Mat1b patterns(grey.size(), 0);
  for (int point = 0; point < kLbpPoints; ++point) {
    // Rounded, so that the points on the axes fall exactly on pixels.
    const double angle = 2 * pi * point / kLbpPoints;
    const double dx = kMargin + std::round(kLbpRadius * std::cos(angle) * 1e5) / 1e5;
    const double dy = kMargin - std::round(kLbpRadius * std::sin(angle) * 1e5) / 1e5;
    const int left = static_cast<int>(dx);
    const int top = static_cast<int>(dy);
    const auto between = [](double a, double b, double share) { return a + (b - a) * share; };
    for (int y = 0; y < kSide; ++y) {
      const uint8_t* above = padded[y + top] + left;
      const uint8_t* below = padded[y + top + 1] + left;
      for (int x = 0; x < kSide; ++x) {
        const double value = between(between(above[x], above[x + 1], dx - left),
                                     between(below[x], below[x + 1], dx - left), dy - top);
        if (value >= grey(y, x)) patterns(y, x) |= 1U << point;
      }
    }
  }
  std::array<int, 256> counts = {};
  for (const uint8_t pattern : patterns) ++counts[pattern];
  std::vector<float> histogram(kLbpBins);
  for (int pattern = 0; pattern < 256; ++pattern) {
    histogram[LbpBin(pattern)] += static_cast<float>(counts[pattern]) * kPixelShare;
  }
  return histogram;
}

// Red, then green, then blue.
std::vector<float> ColourHistogram(const cv::Mat3b& image) {
  std::vector<float> histogram(3 * kColourBins);
  for (const cv::Vec3b& pixel : image) {
    for (int channel = 0; channel < 3; ++channel) {
      histogram[channel * kColourBins + pixel[2 - channel] * kColourBins / 256] += kPixelShare;
    }
  }
  return histogram;
}

// L2-Hys: to unit length, clipped at 0.2, and to unit length again.
void NormaliseBlock(std::span<float> block) {
  for (const float limit : {0.2F, 1.0F}) {
    const float length =
        std::sqrt(std::inner_product(block.begin(), block.end(), block.begin(), 1e-10F));
    for (float& value : block) value = std::min(value / length, limit);
  }
}

std::vector<float> Hog(const cv::Mat1b& grey) {
  std::vector<float> cells(kHogCells * kHogCells * kOrientations);
  const auto inside = [](int at) { return at > 0 && at < kSide - 1; };
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const int dx = inside(x) ? grey(y, x + 1) - grey(y, x - 1) : 0;
      const int dy = inside(y) ? grey(y + 1, x) - grey(y - 1, x) : 0;
      // The nudge keeps gradients at exact multiples of 45° in the bin that starts there.
      const int bin = static_cast<int>((std::atan2(dy, dx) / pi + 1) * kOrientations + 1e-9);
      cells[(y / kHogCell * kHogCells + x / kHogCell) * kOrientations + bin % kOrientations] +=
          std::sqrt(static_cast<float>(dx * dx + dy * dy)) / (kHogCell * kHogCell);
    }
  }
  for (size_t at = 0; at < cells.size(); at += kOrientations) {
    NormaliseBlock({&cells[at], kOrientations});
  }
  return cells;
}

// A channel for each orientation: the gradient's size, weighted by a circular normal around it.
cv::Mat OrientationMaps(const cv::Mat1b& grey) {
  std::array<cv::Point2f, kOrientations> directions;
  for (int i = 0; i < kOrientations; ++i) {
    const double angle = 2 * pi * i / kOrientations - pi;
    directions[i] = cv::Point2d(std::cos(angle), std::sin(angle)) * (kOrientations / pi);
  }
  cv::Mat maps = cv::Mat::zeros(kSide, kSide, CV_32FC(kOrientations));
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const cv::Point2f gradient = cv::Point(x + 1 < kSide ? grey(y, x + 1) - grey(y, x) : 0,
                                             y + 1 < kSide ? grey(y + 1, x) - grey(y, x) : 0);
      const float size = std::sqrt(gradient.dot(gradient));
      if (size == 0) continue;
      auto* channels = maps.ptr<float>(y, x);
      for (int i = 0; i < kOrientations; ++i) {
        channels[i] = size / 255 * std::exp(gradient.dot(directions[i]) / size);
      }
    }
  }
  return maps;
}

std::vector<float> Daisy(const cv::Mat1b& grey) {
  const cv::Mat maps = OrientationMaps(grey);
  std::array<cv::Mat, kDaisyRings> smoothed;
  for (int ring = 0; ring < kDaisyRings; ++ring) {
    const int sigma = kDaisyRadius * (ring + 1) / (2 * kDaisyRings);
    cv::GaussianBlur(maps, smoothed[ring], {8 * sigma + 1, 8 * sigma + 1}, sigma, sigma,
                     cv::BORDER_REFLECT);
  }
  std::vector<float> features;
  const auto sample = [&](int ring, int x, int y) {
    const auto* channels = smoothed[ring].ptr<float>(y, x);
    for (int i = 0; i < kOrientations; ++i) features.push_back(channels[i] + 1e-10F);
  };
  for (int y = kDaisyRadius; y < kSide - kDaisyRadius; y += kDaisyStep) {
    for (int x = kDaisyRadius; x < kSide - kDaisyRadius; x += kDaisyStep) {
      sample(0, x, y);
      for (int ring = 0; ring < kDaisyRings; ++ring) {
        const int radius = kDaisyRadius * (ring + 1) / kDaisyRings;
        for (int petal = 0; petal < kDaisyPetals; ++petal) {
          const double angle = 2 * pi * petal / kDaisyPetals;
          sample(ring, x + cvRound(radius * std::cos(angle)),
                 y + cvRound(radius * std::sin(angle)));
        }
      }
      const std::span<float> flower = std::span(features).last(kDaisyWidth);
      const float sum = std::accumulate(flower.begin(), flower.end(), 0.0F);
      for (float& value : flower) value /= sum;
    }
  }
  return features;
}

}  // namespace

size_t DescriptorWidth(Descriptor descriptor) {
  constexpr size_t kWidths[] = {kLbpBins, 3 * kColourBins, kHogCells * kHogCells * kOrientations,
                                kDaisyGrid * kDaisyGrid * kDaisyWidth};
  return kWidths[static_cast<int>(descriptor)];
}

std::vector<float> Describe(Descriptor descriptor, const cv::Mat& image) {
  cv::Mat scaled;
  const bool shrinks = std::max(image.cols, image.rows) > kSide;
  cv::resize(image, scaled, {kSide, kSide}, 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_LINEAR);
  if (descriptor == Descriptor::kColour) return ColourHistogram(scaled);
  cv::Mat1b grey;
  cv::cvtColor(scaled, grey, cv::COLOR_BGR2GRAY);
  if (descriptor == Descriptor::kLbp) return Lbp(grey);
  return descriptor == Descriptor::kHog ? Hog(grey) : Daisy(grey);
}

}  // namespace placegraph::signs
