#pragma once

#include <opencv2/core/mat.hpp>
#include <string_view>
#include <vector>

// The two networks that see every frame have few channels. OpenCV's dnn module copies each window
// out before it multiplies, which for them costs more than the arithmetic, so they run here.
namespace placegraph::signs {

// A batch of images with the channels of a pixel together, each inside a border of zeros.
class Features {
 public:
  static constexpr int kBorder = 2;

  Features(int count, cv::Size size, int channels);

  int Count() const { return count_; }
  cv::Size Size() const { return size_; }
  int Channels() const { return channels_; }

  // `y` and `x` may lie in the border.
  const float* At(int image, int y, int x) const { return &values_[Index(image, y, x)]; }
  float* At(int image, int y, int x) { return &values_[Index(image, y, x)]; }

  // Shares the pixels of one image, to fill them.
  cv::Mat Image(int image);

  Features& operator+=(const Features& other);

 private:
  size_t Index(int image, int y, int x) const {
    const int row = image * (size_.height + 2 * kBorder) + y + kBorder;
    const int pixel = row * (size_.width + 2 * kBorder) + x + kBorder;
    return static_cast<size_t>(pixel) * static_cast<size_t>(channels_);
  }

  int count_;
  cv::Size size_;
  int channels_;
  std::vector<float> values_;
};

// A square convolution with a bias. Any number of threads may use one.
class Convolution {
 public:
  // `weights` is outputs x inputs x side x side. `padding` is at most Features::kBorder.
  Convolution(const cv::Mat& weights, const cv::Mat& bias, int stride, int padding, bool rectified);

  // The output's channels are rounded up to a whole block of 16 or 24, with zeros.
  Features operator()(const Features& input) const;

 private:
  int side_, stride_, padding_;
  bool rectified_;
  int block_;                   // The outputs that are computed together.
  std::vector<float> weights_;  // By block, row, column, input and output.
  std::vector<float> bias_;
};

// The convolutions of an ONNX model, in order. All but the last are rectified.
std::vector<Convolution> LoadConvolutions(std::string_view onnx);

}  // namespace placegraph::signs
