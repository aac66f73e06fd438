#include "engine/perception/look/look_model.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/objects/model_input.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

// A frame with a smaller standard deviation, out of 255, is only noise.
constexpr double kMinContrast = 3;

bool IsBlank(const cv::Mat& frame) {
  cv::Scalar means, deviations;
  cv::meanStdDev(Resize(frame, {32, 24}), means, deviations);
  return std::max({deviations[0], deviations[1], deviations[2]}) < kMinContrast;
}

}  // namespace

LookModel::LookModel(Session session, const LookModel* second)
    : session_(std::move(session)),
      size_(cvRound(session_.Number("width")), cvRound(session_.Number("height"))),
      no_scene_threshold_(session_.Number("no_scene_threshold")),
      second_(second),
      second_weight_(second ? session_.Number("second_weight") : 0) {
  const std::string scenes = session_.Metadata("scenes");
  for (const std::string_view scene : Split(scenes, ',')) scenes_.emplace_back(scene);
  if (second &&
      (second->scenes_ != scenes_ || session_.output_shapes()[0].back() != std::ssize(scenes_) + 1))
    Fail(kDamaged, "its scenes are not those of the small model");
}

cv::Mat LookModel::ResizeToInput(const cv::Mat& frame) const {
  return Resize(frame, frame.cols >= frame.rows ? size_ : cv::Size(size_.height, size_.width));
}

std::vector<Tensor> LookModel::Run(const cv::Mat& small) const {
  const auto input = detection::ModelInput::Stretched(small, session_.input_shape(), small.size(),
                                                      detection::Scaling::kImageNet);
  return session_.Run(input.blob());
}

std::vector<float> LookModel::Embed(const cv::Mat& frame) const {
  const cv::Mat small = ResizeToInput(frame);
  if (IsBlank(small)) return {};
  std::vector<Tensor> outputs = Run(small);
  if (Softmax(outputs[0].values).back() >= no_scene_threshold_) return {};
  return std::move(outputs[1].values);
}

std::vector<Look> LookModel::Classify(const cv::Mat& frame) const {
  const cv::Mat small = ResizeToInput(frame);
  if (IsBlank(small)) return {};
  std::vector<float> logits = std::move(Run(small)[0].values);
  if (second_) {
    std::ranges::transform(
        logits, second_->Run(second_->ResizeToInput(frame))[0].values, logits.begin(),
        [&](float own, float other) { return std::lerp(own, other, second_weight_); });
  }
  const std::vector<float> chances = Softmax(logits);
  if (chances.back() >= no_scene_threshold_) return {};
  std::vector<Look> looks;
  looks.reserve(scenes_.size());
  for (size_t i = 0; i < scenes_.size(); ++i) looks.push_back({scenes_[i], chances[i]});
  std::ranges::stable_sort(looks, std::greater(), &Look::probability);
  return looks;
}

}  // namespace placegraph
