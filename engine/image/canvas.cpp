#include "engine/image/canvas.hpp"

#include <algorithm>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "graph/base/fail.hpp"
#include "placegraph/draw.hpp"

namespace placegraph {
namespace {

constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;
constexpr double kMinSide = 640;

}  // namespace

Canvas::Canvas(const ImageView& image) : pixels_(ToMat(image).clone()) {
  const double side = std::max(image.width, image.height);
  zoom_ = std::max(1.0, kMinSide / side);
  if (zoom_ > 1) cv::resize(pixels_, pixels_, {}, zoom_, zoom_, cv::INTER_CUBIC);
  scale_ = std::max(side / 1300, 0.45);
  thickness_ = std::max(cvRound(1.5 * scale_), 1);
}

cv::Rect Canvas::Zoomed(const Box& box) const {
  return cv::Rect2d(box.x * zoom_, box.y * zoom_, box.width * zoom_, box.height * zoom_);
}

cv::Rect Canvas::PlaceCaption(const cv::Rect& outline, cv::Size size) const {
  const auto overlaps = [](const cv::Rect& area, const std::vector<cv::Rect>& others) {
    return std::ranges::any_of(others,
                               [&](const cv::Rect& other) { return !(other & area).empty(); });
  };
  cv::Rect above({std::max(std::min(outline.x - thickness_, pixels_.cols - size.width), 0),
                  std::max(outline.y - size.height, 0)},
                 size);
  const cv::Rect right({outline.br().x, outline.y}, size),
      left({outline.x - size.width, outline.y}, size);
  for (const cv::Rect& area : {above, right, left}) {
    if ((area & cv::Rect({}, pixels_.size())) == area && !overlaps(area, captions_) &&
        !overlaps(area, signs_))
      return area;
  }
  while (overlaps(above, captions_)) above.y += above.height;
  return above;
}

void Canvas::Mark(const Box& box, const std::string& caption, const cv::Scalar& colour) {
  const cv::Rect outline = Zoomed(box) - cv::Point(3 * thickness_, 3 * thickness_) +
                           cv::Size(6 * thickness_, 6 * thickness_);
  const cv::Rect whole({}, pixels_.size());
  // The outline passes beneath the captions that are there already.
  std::vector<cv::Mat> saved;
  saved.reserve(captions_.size());
  for (const cv::Rect& area : captions_) saved.push_back(pixels_(area & whole).clone());
  cv::rectangle(pixels_, outline & whole, colour, 2 * thickness_);
  for (size_t i = 0; i < captions_.size(); ++i) {
    if (!saved[i].empty()) saved[i].copyTo(pixels_(captions_[i] & whole));
  }

  int descent = 0;
  const cv::Size text = cv::getTextSize(caption, kFont, scale_, thickness_, &descent);
  const cv::Rect area =
      PlaceCaption(outline, text + cv::Size(4 * thickness_, descent + 3 * thickness_));
  captions_.push_back(area);
  cv::rectangle(pixels_, area, colour, cv::FILLED);
  cv::putText(pixels_, caption, area.tl() + cv::Point(2 * thickness_, text.height + 2 * thickness_),
              kFont, scale_, cv::Scalar::all(0), thickness_, cv::LINE_AA);
}

void Canvas::MarkSigns(std::span<const Sign> signs) {
  for (const Sign& sign : signs) signs_.push_back(Zoomed(sign.box));
  for (const Sign& sign : signs) Mark(sign.box, Caption(sign), {0, 230, 255});
}

void Canvas::AddTitle(const std::string& text) {
  int descent = 0;
  const int margin = 8 * thickness_, bottom = pixels_.rows;
  const cv::Size size = cv::getTextSize(text, kFont, 1, thickness_, &descent);
  const double scale =
      std::min(1.6 * scale_, std::max(1.0, pixels_.cols - 2.0 * margin) / std::max(size.width, 1));
  const int height = cvRound(size.height * scale);
  cv::copyMakeBorder(pixels_, pixels_, 0, height + 3 * margin, 0, 0, cv::BORDER_CONSTANT,
                     cv::Scalar::all(32));
  cv::putText(pixels_, text, {margin, bottom + margin + height}, kFont, scale, cv::Scalar::all(255),
              thickness_, cv::LINE_AA);
}

std::string Canvas::Jpeg() const {
  std::vector<uint8_t> bytes;
  if (!cv::imencode(".jpg", pixels_, bytes)) Fail(kBadInput, "the frame does not fit in a JPEG");
  return {bytes.begin(), bytes.end()};
}

}  // namespace placegraph
