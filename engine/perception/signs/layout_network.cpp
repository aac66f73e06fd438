#include "engine/perception/signs/layout_network.hpp"

#include "engine/perception/signs/builtin_models.hpp"
#include "engine/perception/signs/layout_features.hpp"

namespace placegraph::signs {

LayoutNetwork::LayoutNetwork(const Runtime& runtime)
    : session_(runtime.Builtin(embedded::LayoutModel())) {}

Layout LayoutNetwork::Run(const Candidates& found) const {
  if (found.items.empty()) return {};
  const cv::Mat features = LayoutFeatures(found);
  const int count = features.rows;
  const std::vector<Tensor> outputs =
      session_.Run(features.reshape(1, {1, 1, count, features.cols}));
  Layout layout;
  const cv::Mat1f scores = cv::Mat(outputs[0].values).reshape(1, count);
  for (int i = 0; i < count; ++i)
    layout.scores.push_back({scores(i, 0), scores(i, 1), scores(i, 2), scores(i, 3), scores(i, 4)});
  std::vector<cv::Mat1f> pairs;
  cv::split(cv::Mat(outputs[1].values).reshape(3, count), pairs);
  layout.governs = pairs[0], layout.same_entry = pairs[1], layout.same_block = pairs[2];
  return layout;
}

}  // namespace placegraph::signs
