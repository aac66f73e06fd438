#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <string>
#include <vector>

#include "placegraph/image.hpp"

namespace placegraph {

// A copy of an image, to mark what was found in it.
class Canvas {
 public:
  explicit Canvas(const ImageView& image);

  // Captions keep clear of each other, and where they can of the signs.
  void Mark(const Box& box, const std::string& caption, const cv::Scalar& colour);
  void MarkSigns(std::span<const Sign> signs);

  // Adds a line of text below the image. The last thing to draw.
  void AddTitle(const std::string& text);

  std::string Jpeg() const;

 private:
  cv::Rect Zoomed(const Box& box) const;
  cv::Rect PlaceCaption(const cv::Rect& outline, cv::Size size) const;

  cv::Mat pixels_;
  double zoom_;  // A small image is enlarged, so that the captions leave room for it.
  double scale_;
  int thickness_;
  std::vector<cv::Rect> captions_, signs_;
};

}  // namespace placegraph
