#include "engine/signs/convolution.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <opencv2/dnn.hpp>
#include <opencv2/dnn/all_layers.hpp>
#include <span>

namespace placegraph::signs {
namespace {

constexpr size_t kLanes = 8;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));
// Twelve sums fill the vector registers. Both shapes of tile below divide this many pixels.
constexpr size_t kSums = 12;

struct Window {
  const float* corner;
  float* output;
};

struct Task {
  std::span<const Window> windows;  // A multiple of kSums.
  std::span<const float> weights;
  std::span<const float> bias;
  size_t rows, row_length, row_step;
  size_t block;
  bool rectified;
};

template <size_t kVectors>
[[gnu::always_inline]] inline void Tile(const Task& task, const Window* windows, size_t channel) {
  constexpr size_t kPixels = kSums / kVectors;
  std::array<Lanes, kSums> sums;
#pragma GCC unroll 12
  for (size_t i = 0; i < kSums; ++i) {
    std::memcpy(&sums[i], &task.bias[channel + i % kVectors * kLanes], sizeof(Lanes));
  }
  const float* weights = &task.weights[channel * task.rows * task.row_length];
  for (size_t row = 0; row < task.rows; ++row) {
    const size_t first = row * task.row_step;
    for (size_t at = first; at < first + task.row_length; ++at, weights += kVectors * kLanes) {
#pragma GCC unroll 12
      for (size_t i = 0; i < kPixels * kVectors; ++i) {
        Lanes weight;
        std::memcpy(&weight, weights + i % kVectors * kLanes, sizeof weight);
        sums[i] += weight * windows[i / kVectors].corner[at];
      }
    }
  }
#pragma GCC unroll 12
  for (size_t i = 0; i < kSums; ++i) {
    const Lanes sum = task.rectified ? (sums[i] > 0 ? sums[i] : Lanes{}) : sums[i];
    std::memcpy(windows[i / kVectors].output + channel + i % kVectors * kLanes, &sum, sizeof sum);
  }
}

template <size_t kVectors>
[[gnu::always_inline]] inline void Tiles(const Task& task) {
  for (size_t first = 0; first < task.windows.size(); first += kSums / kVectors) {
    for (size_t channel = 0; channel < task.bias.size(); channel += task.block) {
      Tile<kVectors>(task, &task.windows[first], channel);
    }
  }
}

#if defined(__x86_64__)
[[gnu::target("avx2,fma")]] void RunWithAvx2(const Task& task) {
  task.block == 3 * kLanes ? Tiles<3>(task) : Tiles<2>(task);
}
#endif

void Run(const Task& task) {
#if defined(__x86_64__)
  if (cv::checkHardwareSupport(CV_CPU_AVX2) && cv::checkHardwareSupport(CV_CPU_FMA3)) {
    return RunWithAvx2(task);
  }
#endif
  task.block == 3 * kLanes ? Tiles<3>(task) : Tiles<2>(task);
}

}  // namespace

Features::Features(int count, cv::Size size, int channels)
    : count_(count), size_(size), channels_(channels), values_(Index(count, -kBorder, -kBorder)) {}

cv::Mat Features::Image(int image) {
  const size_t step = Index(0, 1, 0) - Index(0, 0, 0);
  return {size_, CV_32FC(channels_), At(image, 0, 0), step * sizeof(float)};
}

Features& Features::operator+=(const Features& other) {
  std::ranges::transform(values_, other.values_, values_.begin(), std::plus{});
  return *this;
}

Convolution::Convolution(const cv::Mat& weights, const cv::Mat& bias, int stride, int padding,
                         bool rectified)
    : side_(weights.size[2]),
      stride_(stride),
      padding_(padding),
      rectified_(rectified),
      block_(weights.size[0] % 24 == 0 ? 24 : 16),
      bias_(bias.begin<float>(), bias.end<float>()) {
  CV_Assert(padding <= Features::kBorder);
  const int outputs = weights.size[0];
  const int padded = (outputs + block_ - 1) / block_ * block_;
  bias_.resize(static_cast<size_t>(padded));
  for (int first = 0; first < outputs; first += block_) {
    for (int tap = 0; tap < side_ * side_; ++tap) {
      for (int input = 0; input < weights.size[1]; ++input) {
        for (int output = first; output < first + block_; ++output) {
          weights_.push_back(output < outputs ? weights.ptr<float>(output, input)[tap] : 0);
        }
      }
    }
  }
}

Features Convolution::operator()(const Features& input) const {
  const auto side = static_cast<size_t>(side_);
  const size_t row_length = side * static_cast<size_t>(input.Channels());
  CV_Assert(side * row_length * bias_.size() == weights_.size());
  const auto extent = [&](int pixels) { return (pixels + 2 * padding_ - side_) / stride_ + 1; };
  const cv::Size size(extent(input.Size().width), extent(input.Size().height));
  Features output(input.Count(), size, static_cast<int>(bias_.size()));
  if (input.Count() == 0) return output;

  std::vector<Window> windows;
  windows.reserve(static_cast<size_t>(input.Count() * size.area()) + kSums);
  for (int image = 0; image < input.Count(); ++image) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        windows.push_back({input.At(image, y * stride_ - padding_, x * stride_ - padding_),
                           output.At(image, y, x)});
      }
    }
  }
  while (windows.size() % kSums != 0) windows.push_back(windows.back());
  const auto row_step = static_cast<size_t>(input.At(0, 1, 0) - input.At(0, 0, 0));
  Run({windows, weights_, bias_, side, row_length, row_step, static_cast<size_t>(block_),
       rectified_});
  return output;
}

std::vector<Convolution> LoadConvolutions(std::string_view onnx) {
  const cv::dnn::Net net = cv::dnn::readNetFromONNX(onnx.data(), onnx.size());
  std::vector<cv::Ptr<cv::dnn::BaseConvolutionLayer>> layers;
  for (const std::string& name : net.getLayerNames()) {
    const auto layer = net.getLayer(net.getLayerId(name));
    if (layer->type == "Convolution")
      layers.push_back(layer.staticCast<cv::dnn::BaseConvolutionLayer>());
  }
  std::vector<Convolution> convolutions;
  convolutions.reserve(layers.size());
  for (const auto& layer : layers) {
    convolutions.emplace_back(layer->blobs.at(0), layer->blobs.at(1),
                              static_cast<int>(layer->strides.at(0)),
                              static_cast<int>(layer->pads_begin.at(0)), &layer != &layers.back());
  }
  return convolutions;
}

}  // namespace placegraph::signs
