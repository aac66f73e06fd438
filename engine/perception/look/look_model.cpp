#include "engine/perception/look/look_model.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/objects/model_input.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/json.hpp"
#include "graph/names/name_embeddings.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph {
namespace embedded {
std::string_view SceneEmbeddings();
}  // namespace embedded

namespace {

// A frame with a smaller standard deviation, out of 255, is only noise.
constexpr double kMinContrast = 3;
// The curvature of its grey levels over their deviation. Nine in ten blurred frames have less, and
// one in five hundred of the others.
constexpr double kMinDetail = 0.055;
// A longer list of looks changes no answer, and this one can be printed whole.
constexpr size_t kMaxLooks = 64;
constexpr float kMinLook = 2e-4F;
// The name of the rows that describe a frame with no scene.
constexpr std::string_view kNoScene = "-";

// The model would name a scene for it all the same.
bool IsBlankOrBlurred(const cv::Mat& frame) {
  cv::Scalar means, deviations;
  cv::meanStdDev(Resize(frame, {32, 24}), means, deviations);
  if (std::max({deviations[0], deviations[1], deviations[2]}) < kMinContrast) return true;
  cv::Mat grey, across, down;
  cv::cvtColor(Resize(frame, {64, 48}), grey, cv::COLOR_BGR2GRAY);
  cv::meanStdDev(grey, means, deviations);
  // A shake blurs only one way.
  cv::Sobel(grey, across, CV_32F, 2, 0, 1);
  cv::Sobel(grey, down, CV_32F, 0, 2, 1);
  return std::min(cv::mean(cv::abs(across))[0], cv::mean(cv::abs(down))[0]) <
         kMinDetail * (deviations[0] + 1);
}

struct SceneWords {
  SceneWords() {
    for (size_t i = 0; i < table.names().size(); ++i) rows.push_back(table.Row(i));
  }

  NameEmbeddings table{embedded::SceneEmbeddings()};
  std::vector<std::vector<float>> rows;
};

// Those of no scene have the name kNoScene.
std::vector<Look> Compare(std::span<const float> embedding, float scale) {
  static const SceneWords kWords;
  std::vector<float> logits;
  logits.reserve(kWords.rows.size());
  for (const std::vector<float>& row : kWords.rows) logits.push_back(scale * Dot(embedding, row));
  const std::vector<float> chances = Softmax(logits);
  std::vector<Look> looks;
  for (size_t i = 0; i < chances.size(); ++i) {
    if (chances[i] < kMinLook) continue;
    // A scene may have several rows.
    const std::string_view scene = kWords.table.names()[i];
    const auto named = std::ranges::find(looks, scene, &Look::scene);
    (named == looks.end() ? looks.emplace_back(Look{std::string(scene), 0}) : *named).probability +=
        chances[i];
  }
  std::ranges::stable_sort(looks, std::greater(), &Look::probability);
  return looks;
}

float Total(std::span<const Look> looks) {
  float total = 0;
  for (const Look& look : looks) total += look.probability;
  return total;
}

View ToView(std::string_view model, std::span<const float> values) {
  View view = {std::string(model), {values.begin(), values.end()}};
  cv::normalize(view.values, view.values);
  return view;
}

}  // namespace

LookModel::LookModel(Session session, Size size)
    : session_(std::move(session)),
      size_(size),
      logit_scale_(session_.Number("logit_scale")),
      no_scene_threshold_(session_.Number("no_scene_threshold")) {
  const auto length = [](std::string_view model) {
    return static_cast<int64_t>(ViewKindOf(model).length);
  };
  const bool is_large = size == Size::kLarge;
  const std::vector<Shape> shapes = {{is_large ? 10 : 1, length(kLargeFrameView)},
                                     {1, length(is_large ? kLargeRoomView : kSmallRoomView)}};
  if (session_.output_shapes() != shapes) Fail(kDamaged, "its outputs are not the recipe's");
}

Appearance LookModel::Run(const cv::Mat& frame) const {
  const Shape& shape = session_.input_shape();
  const cv::Mat small = Resize(frame, {static_cast<int>(shape[3]), static_cast<int>(shape[2])});
  if (IsBlankOrBlurred(small)) return {};
  const std::vector<Tensor> outputs = session_.Run(
      detection::ModelInput::Stretched(small, shape, small.size(), detection::Scaling::kImageNet)
          .blob());
  const auto region = [&](size_t row) {
    return std::span(outputs[0].values)
        .subspan(row * NameEmbeddings::kLength, NameEmbeddings::kLength);
  };

  std::vector<Look> looks = Compare(region(0), logit_scale_);
  const float with_none = Total(looks);
  std::erase_if(looks, [](const Look& look) { return look.scene == kNoScene; });
  if (with_none - Total(looks) >= no_scene_threshold_) return {};
  looks.resize(std::min(looks.size(), kMaxLooks));
  const float total = Total(looks);
  for (Look& look : looks) look.probability = static_cast<float>(Rounded(look.probability / total));

  const bool is_large = size_ == Size::kLarge;
  std::vector<View> views = {ToView(is_large ? kLargeRoomView : kSmallRoomView, outputs[1].values),
                             ToView(is_large ? kLargeFrameView : kSmallFrameView, region(0))};
  for (int64_t row = 1; row < outputs[0].shape[0]; ++row)
    views.push_back(ToView(kLargePartView, region(row)));
  return {std::move(looks), std::move(views)};
}

}  // namespace placegraph
