#pragma once

#include <string>
#include <vector>

#include "engine/runtime/session.hpp"
#include "placegraph/frame.hpp"

namespace placegraph {

// A network of data/recipes/look, which classifies a whole frame. Threads may share one.
class LookModel {
 public:
  // `second` is a weaker model of the same scenes, whose logits are blended in. It must outlive
  // this. Throws kDamaged for a model without the recipe's metadata.
  explicit LookModel(Session session, const LookModel* second = nullptr);

  // Every scene that it knows, the likeliest first. Empty for a frame that shows no scene: a
  // close-up, a blank wall, or one that is too dark or blurred. `frame` is 8-bit BGR.
  std::vector<Look> Classify(const cv::Mat& frame) const;

  // An embedding for recognising the room, from the small model only. Empty if there is no scene.
  std::vector<float> Embed(const cv::Mat& frame) const;

 private:
  cv::Mat ResizeToInput(const cv::Mat& frame) const;
  std::vector<Tensor> Run(const cv::Mat& small) const;

  Session session_;
  std::vector<std::string> scenes_;  // The output has one more, for no scene.
  cv::Size size_;                    // Of a frame that is wider than high.
  float no_scene_threshold_;
  const LookModel* second_;
  float second_weight_;
};

}  // namespace placegraph
