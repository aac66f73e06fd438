#pragma once

#include <opencv2/core/mat.hpp>

#include "engine/runtime/session.hpp"
#include "placegraph/image.hpp"

namespace placegraph::detection {

enum class Scaling { kUnit, kImageNet };

// A frame preprocessed for a detector, and the mapping of boxes back to the frame.
class ModelInput {
 public:
  // Both take 8-bit BGR, and the model's input shape. An open size becomes 640, or `usual`.
  static ModelInput Letterboxed(const cv::Mat& frame, const Shape& shape);
  static ModelInput Stretched(const cv::Mat& frame, const Shape& shape, cv::Size usual,
                              Scaling scaling);

  const cv::Mat& blob() const { return blob_; }
  cv::Size size() const { return {blob_.size[3], blob_.size[2]}; }

  // A box in the model's pixels as one in the frame's, cut to the frame.
  Box InFrame(const cv::Rect2d& box) const;

 private:
  ModelInput(cv::Mat blob, cv::Size frame, cv::Rect roi)
      : blob_(std::move(blob)), frame_(frame), roi_(roi) {}

  cv::Mat blob_;
  cv::Size frame_;
  cv::Rect roi_;  // Where the frame lies in the input.
};

}  // namespace placegraph::detection
