#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace placegraph::signs {

// An ONNX model of one input and one output, run by OpenCV's dnn module. OpenCV 4.6 needs opset 11
// and no Identity nodes. Threads may share one, and take turns.
class Network {
 public:
  // Copies what it needs of `onnx`. Throws kDamaged if OpenCV cannot read it.
  explicit Network(std::string_view onnx);
  ~Network();

  // `blob` is N x C x H x W floats. A change of shape between calls is slow: OpenCV plans anew.
  cv::Mat Run(const cv::Mat& blob) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Images of one size and type as an N x C x H x W blob, with values and channel order unchanged.
cv::Mat Blob(const std::vector<cv::Mat>& images);

std::vector<float> Softmax(std::span<const float> logits);

}  // namespace placegraph::signs
