#include "engine/perception/signs/pictogram_network.hpp"

#include <algorithm>

#include "engine/image/image.hpp"
#include "engine/perception/signs/builtin_models.hpp"
#include "graph/base/text.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {

cv::Mat StandardisedBlob(const cv::Mat& image) {
  constexpr double kMinContrast = 8;
  cv::Scalar means, deviations;
  cv::meanStdDev(image, means, deviations);
  return ToBlob(image, 1 / (cv::sum(deviations)[0] / 3 + kMinContrast), cv::sum(means)[0] / 3,
                /*swaps_red_and_blue=*/true);
}

PictogramNetwork::PictogramNetwork(const Runtime& runtime, NetworkSize size)
    : session_(runtime.Builtin(size == NetworkSize::kSmall ? embedded::SmallPictogramModel()
                                                           : embedded::PictogramModel())) {
  const std::string labels = session_.Metadata("labels");
  for (const std::string_view label : Split(labels, ',')) labels_.emplace_back(label);
}

cv::Size PictogramNetwork::input_size() const {
  const auto side = static_cast<int>(session_.input_shape()[3]);
  return {side, side};
}

Ranking PictogramNetwork::ClassifyWithArrows(const cv::Mat& crop) const {
  const cv::Mat blob = StandardisedBlob(Resize(crop, input_size()));
  return Rank(labels_, Softmax(session_.Run(blob)[0].values));
}

Ranking PictogramNetwork::Classify(const cv::Mat& crop) const {
  Ranking ranking;
  double none = 0;
  for (const Classification& each : ClassifyWithArrows(crop)) {
    each.label == kNone || each.label == kUpsideDown || IsDirection(each.label)
        ? void(none += each.confidence)
        : ranking.push_back(each);
  }
  ranking.push_back({std::string(kNone), std::min(none, 1.0)});
  std::ranges::stable_sort(ranking, std::greater(), &Classification::confidence);
  return ranking;
}

}  // namespace placegraph::signs
