#include "engine/perception/look/look_model.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/objects/model_input.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

// With a smaller spread of values, out of 255, there is only noise to go by.
constexpr double kLeastContrast = 3;
// On held-out frames this silences 97% of those with no scene, and one in a thousand of the others.
constexpr float kLeastChanceOfNoScene = 0.2F;
// Two networks are seldom sure of the same mistake. See data/recipes/look/weigh.py.
constexpr float kWeightOfSecond = 0.3F;

bool IsBlank(const cv::Mat& frame) {
  cv::Scalar means, deviations;
  cv::meanStdDev(Resize(frame, {32, 24}), means, deviations);
  return std::max({deviations[0], deviations[1], deviations[2]}) < kLeastContrast;
}

}  // namespace

LookModel::LookModel(Session session)
    : session_(std::move(session)),
      size_(std::stoi(session_.Metadata("width")), std::stoi(session_.Metadata("height"))) {
  const std::string scenes = session_.Metadata("scenes");
  for (const std::string_view scene : Split(scenes, ',')) scenes_.emplace_back(scene);
}

cv::Mat LookModel::Shrunk(const cv::Mat& frame) const {
  return Resize(frame, frame.cols >= frame.rows ? size_ : cv::Size(size_.height, size_.width));
}

std::vector<Tensor> LookModel::Run(const cv::Mat& small) const {
  const auto input = detection::ModelInput::Stretched(small, session_.input_shape(), small.size(),
                                                      detection::Scaling::kImageNet);
  return session_.Run(input.blob());
}

std::vector<float> LookModel::View(const cv::Mat& frame) const {
  const cv::Mat small = Shrunk(frame);
  if (IsBlank(small)) return {};
  std::vector<Tensor> outputs = Run(small);
  if (Softmax(outputs[0].values).back() >= kLeastChanceOfNoScene) return {};
  return std::move(outputs[1].values);
}

std::vector<Look> LookModel::Judge(const cv::Mat& frame, const LookModel* second) const {
  const cv::Mat small = Shrunk(frame);
  if (IsBlank(small)) return {};
  std::vector<float> logits = std::move(Run(small)[0].values);
  if (second) {
    std::ranges::transform(
        logits, second->Run(second->Shrunk(frame))[0].values, logits.begin(),
        [](float own, float its) { return std::lerp(own, its, kWeightOfSecond); });
  }
  const std::vector<float> chances = Softmax(logits);
  if (chances.back() >= kLeastChanceOfNoScene) return {};
  std::vector<Look> looks;
  looks.reserve(scenes_.size());
  for (size_t i = 0; i < scenes_.size(); ++i) looks.push_back({scenes_[i], chances[i]});
  std::ranges::stable_sort(looks, std::greater(), &Look::probability);
  return looks;
}

}  // namespace placegraph
