#include "engine/perception/look/look_model.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/objects/model_input.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

// With a smaller spread of values, out of 255, there is only noise to go by.
constexpr double kLeastContrast = 3;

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

std::vector<Look> LookModel::Judge(const cv::Mat& frame) const {
  const cv::Mat small =
      Resize(frame, frame.cols >= frame.rows ? size_ : cv::Size(size_.height, size_.width));
  if (IsBlank(small)) return {};
  const auto input = detection::ModelInput::Stretched(small, session_.input_shape(), small.size(),
                                                      detection::Scaling::kImageNet);
  const std::vector<float> chances = Softmax(session_.Run(input.blob())[0].values);
  if (chances.back() >= 0.5F) return {};
  std::vector<Look> looks;
  for (size_t i = 0; i < scenes_.size(); ++i) looks.push_back({scenes_[i], chances[i]});
  std::ranges::stable_sort(looks, std::greater(), &Look::probability);
  return looks;
}

}  // namespace placegraph
