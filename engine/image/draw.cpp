#include "placegraph/draw.hpp"

#include <algorithm>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "engine/image/boxes.hpp"
#include "engine/image/image.hpp"
#include "graph/base/fail.hpp"

namespace placegraph {

std::string Caption(const Sign& sign) {
  std::string caption = sign.label == "number" ? sign.text : sign.label;
  if (sign.label != "number" && !sign.text.empty()) caption += ' ' + sign.text;
  return sign.direction.empty() ? caption : caption + " -> " + sign.direction;
}

std::string DrawSigns(const ImageView& image, std::span<const Sign> signs) {
  const cv::Mat frame = ToMat(image);
  const cv::Scalar yellow(0, 230, 255);
  const double scale = std::max(std::max(frame.cols, frame.rows) / 1300.0, 0.45);
  const int pen = std::max(cvRound(1.5 * scale), 1);
  cv::Mat drawn = frame.clone();
  std::vector<cv::Rect> tags;
  for (const Sign& sign : signs) {
    const cv::Rect box =
        ToRect(sign.box) - cv::Point(3 * pen, 3 * pen) + cv::Size(6 * pen, 6 * pen);
    cv::rectangle(drawn, box, yellow, 2 * pen);

    const std::string caption = Caption(sign);
    int descent = 0;
    const cv::Size text = cv::getTextSize(caption, cv::FONT_HERSHEY_SIMPLEX, scale, pen, &descent);
    cv::Rect tag({}, text + cv::Size(4 * pen, descent + 3 * pen));
    tag.x = std::max(std::min(box.x - pen, frame.cols - tag.width), 0);
    tag.y = std::max(box.y - tag.height, 0);
    // A sign that points two ways has two captions.
    while (
        std::ranges::any_of(tags, [&](const cv::Rect& other) { return !(other & tag).empty(); })) {
      tag.y += tag.height;
    }
    tags.push_back(tag);
    cv::rectangle(drawn, tag, yellow, cv::FILLED);
    cv::putText(drawn, caption, tag.tl() + cv::Point(2 * pen, text.height + 2 * pen),
                cv::FONT_HERSHEY_SIMPLEX, scale, cv::Scalar::all(0), pen, cv::LINE_AA);
  }
  std::vector<uint8_t> bytes;
  if (!cv::imencode(".jpg", drawn, bytes)) Fail(kBadInput, "the frame does not fit in a JPEG");
  return {bytes.begin(), bytes.end()};
}

}  // namespace placegraph
