#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "engine/runtime/session.hpp"
#include "placegraph/frame.hpp"

namespace placegraph {

// Both are empty for a frame that shows no scene: a blank wall, a page, or one that is too blurred.
struct Appearance {
  std::vector<Look> looks;  // Those that are at all likely, the likeliest first.
  std::vector<View> views;
};

// Compares a frame with the words for each scene. Threads may share one.
class LookModel {
 public:
  enum class Size { kSmall, kLarge };

  // A network of data/recipes/look. Throws kDamaged for one with other outputs.
  LookModel(Session session, Size size);

  // `frame` is 8-bit BGR.
  Appearance Run(const cv::Mat& frame) const;

 private:
  Session session_;
  Size size_;
  float logit_scale_, no_scene_threshold_;
};

}  // namespace placegraph
