#include "engine/signs/network.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <opencv2/dnn.hpp>

#include "graph/fail.hpp"

namespace placegraph::signs {

struct Network::State {
  cv::dnn::Net net;
  std::mutex running;
};

Network::Network(std::string_view onnx) : state_(std::make_unique<State>()) {
  try {
    state_->net = cv::dnn::readNetFromONNX(onnx.data(), onnx.size());
  } catch (const cv::Exception& error) {
    Fail(kDamaged, "OpenCV cannot read a sign network: {}", error.err);
  }
}

Network::~Network() = default;

cv::Mat Network::Run(const cv::Mat& blob) const {
  const std::lock_guard lock(state_->running);
  state_->net.setInput(blob);
  // The next call writes over the network's own output.
  return state_->net.forward().clone();
}

cv::Mat Blob(const std::vector<cv::Mat>& images) { return cv::dnn::blobFromImages(images); }

std::vector<float> Softmax(std::span<const float> logits) {
  const float largest = std::ranges::max(logits);
  std::vector<float> shares;
  float sum = 0;
  for (const float logit : logits) sum += shares.emplace_back(std::exp(logit - largest));
  for (float& share : shares) share /= sum;
  return shares;
}

}  // namespace placegraph::signs
