#include "engine/perception/signs/pictogram_finder.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/dnn.hpp>
#include <opencv2/imgproc.hpp>

#include "engine/image/boxes.hpp"
#include "engine/image/image.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::embedded {
std::string_view FinderModel();
}

namespace placegraph::signs {
namespace {

constexpr int kStride = 16;
constexpr double kLeastScore = 0.35;
constexpr float kSamePlaceOverlap = 0.4F;
// The longer side of each copy of the frame. The network knows signs of 21 to 100 pixels.
constexpr std::array kSides = {400, 160, 80};

struct Sheet {
  cv::Mat image;
  std::vector<cv::Rect> copies;
};

int WholeCells(int pixels) { return (pixels + kStride - 1) / kStride * kStride; }

// All the copies in one image, so that the network runs once.
Sheet LayOut(const cv::Mat& frame) {
  const bool wide = frame.cols > frame.rows;
  Sheet sheet;
  cv::Point corner;
  cv::Rect all;
  for (const int side : kSides) {
    const double scale = static_cast<double>(side) / std::max(frame.cols, frame.rows);
    const cv::Size size(std::max(cvRound(frame.cols * scale), 1),
                        std::max(cvRound(frame.rows * scale), 1));
    all |= sheet.copies.emplace_back(corner, size);
    // The small copies share one strip along the longer side.
    if (wide == (side == kSides[0])) {
      corner.y += WholeCells(size.height + 4);
    } else {
      corner.x += WholeCells(size.width + 4);
    }
  }
  sheet.image =
      cv::Mat(WholeCells(all.height), WholeCells(all.width), CV_8UC3, cv::Scalar::all(128));
  cv::Mat source = frame;
  for (const cv::Rect& copy : sheet.copies) {
    // Halving has a fast path in OpenCV, and averaging by any other factor has not.
    while (source.cols >= 2 * copy.width && source.rows >= 2 * copy.height) {
      source = Resize(source({{}, source.size() / 2 * 2}), source.size() / 2);
    }
    cv::resize(source, sheet.image(copy), copy.size());
  }
  return sheet;
}

}  // namespace

PictogramFinder::PictogramFinder() : session_(Session::Builtin(embedded::FinderModel())) {}

std::vector<Proposal> PictogramFinder::Find(const cv::Mat& frame) const {
  static const std::vector<std::string> labels = {"accessibility", "exit", "men_toilet",
                                                  "no_smoking",    "wifi", "women_toilet"};
  const Sheet sheet = LayOut(frame);
  const Tensor cells =
      session_.Run(cv::dnn::blobFromImage(sheet.image, 1.0 / 64, {}, cv::Scalar::all(128)))[0];
  const auto rows = static_cast<int>(cells.shape[2]), columns = static_cast<int>(cells.shape[3]);

  std::vector<Proposal> all;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const auto at = [&](int channel) {
        return cells.values[(channel * rows + row) * columns + column];
      };
      const double score = 1 / (1 + std::exp(-at(0)));
      if (score < kLeastScore) continue;
      const cv::Point2d middle = cv::Point2d(column + 0.5 + at(1), row + 0.5 + at(2)) * kStride;
      const cv::Point2d half = cv::Point2d(std::exp(at(3)), std::exp(at(4))) * kStride / 2;
      const auto copy = std::ranges::find_if(
          sheet.copies, [&](const cv::Rect& rect) { return rect.contains(middle); });
      if (copy == sheet.copies.end()) continue;
      const double scale =
          std::max(frame.cols, frame.rows) / static_cast<double>(LongerSide(*copy));
      const cv::Point2d inside = middle - cv::Point2d(copy->tl());
      const cv::Rect box =
          cv::Rect(cv::Point((inside - half) * scale), cv::Point((inside + half) * scale)) &
          cv::Rect({}, frame.size());
      std::vector<float> logits(labels.size());
      for (int label = 0; label < std::ssize(labels); ++label) logits[label] = at(5 + label);
      if (!box.empty()) all.push_back({box, score, Rank(labels, Softmax(logits))});
    }
  }

  std::vector<cv::Rect> boxes;
  std::vector<float> scores;
  for (const Proposal& proposal : all) {
    boxes.push_back(proposal.box);
    scores.push_back(static_cast<float>(proposal.score));
  }
  std::vector<int> kept;
  cv::dnn::NMSBoxes(boxes, scores, 0, kSamePlaceOverlap, kept);
  std::vector<Proposal> best(kept.size());
  std::ranges::transform(kept, best.begin(), [&](int index) { return all[index]; });
  return best;
}

}  // namespace placegraph::signs
