#include "engine/perception/objects/layouts.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "graph/base/fail.hpp"

namespace placegraph::detection {
namespace {

constexpr float kNmsIou = 0.5F;
constexpr size_t kMaxDetections = 300;

bool IsTable(const Shape& shape) { return shape.size() == 3 && shape[0] <= 1; }

cv::Mat1f Table(const Tensor& tensor) {
  return {static_cast<int>(tensor.shape[1]), static_cast<int>(tensor.shape[2]),
          const_cast<float*>(tensor.values.data())};
}

[[noreturn]] void FailShapes(std::span<const Tensor> outputs, int classes, std::string_view how) {
  std::vector<Shape> shapes;
  for (const Tensor& output : outputs) shapes.push_back(output.shape);
  Fail(kBadInput, "outputs of shapes {} fit {} for {} classes", fmt::join(shapes, " and "), how,
       classes);
}

float CheckedScore(float score) {
  constexpr float kRounding = 1e-3;
  if (!(score >= -kRounding && score <= 1 + kRounding)) {
    Fail(kBadInput, "it gave a score of {}, so its layout is not the one that its shape suggests",
         score);
  }
  return std::clamp(score, 0.0F, 1.0F);
}

cv::Rect2d FromCentreSize(const float* box, cv::Size scale) {
  const double width = box[2] * scale.width, height = box[3] * scale.height;
  return {box[0] * scale.width - width / 2, box[1] * scale.height - height / 2, width, height};
}

std::pair<cv::Mat1f, cv::Mat1f> LogitsAndBoxes(std::span<const Tensor> outputs,
                                               bool boxes_usually_first) {
  const bool is_unambiguous = (outputs[0].shape[2] == 4) != (outputs[1].shape[2] == 4);
  const bool boxes_first = is_unambiguous ? outputs[0].shape[2] == 4 : boxes_usually_first;
  return {Table(outputs[boxes_first]), Table(outputs[!boxes_first])};
}

std::vector<RawDetection> DecodeDetr(std::span<const Tensor> outputs, int classes, cv::Size input) {
  const auto [logits, boxes] = LogitsAndBoxes(outputs, /*boxes_usually_first=*/false);
  if (logits.cols != classes + 1 || boxes.cols != 4) FailShapes(outputs, classes, "no DETR layout");
  // Of many queries most find nothing, unless the last class is not "no object" after all.
  constexpr int kManyQueries = 50;
  if (logits.rows >= kManyQueries && cv::countNonZero(logits.col(classes) >= 0) == 0) {
    Fail(kBadInput,
         "it has DETR's shapes but not its softmax. If it is RF-DETR, keep the outputs' names");
  }
  std::vector<RawDetection> candidates;
  for (int row = 0; row < logits.rows; ++row) {
    std::vector<float> probabilities = Softmax({logits[row], logits[row] + logits.cols});
    probabilities.pop_back();
    const auto best = std::ranges::max_element(probabilities);
    candidates.push_back({static_cast<int>(best - probabilities.begin()), CheckedScore(*best),
                          FromCentreSize(boxes[row], input)});
  }
  return candidates;
}

// There is a logit for each class id, and in a tuned model one more, which is not used.
std::vector<RawDetection> DecodeRfDetr(std::span<const Tensor> outputs, int classes,
                                       cv::Size input) {
  const auto [logits, boxes] = LogitsAndBoxes(outputs, /*boxes_usually_first=*/true);
  if ((logits.cols != classes && logits.cols != classes + 1) || boxes.cols != 4) {
    FailShapes(outputs, classes, "no RF-DETR layout");
  }
  std::vector<RawDetection> candidates;
  for (int row = 0; row < logits.rows; ++row) {
    const float* best = std::max_element(logits[row], logits[row] + classes);
    candidates.push_back({static_cast<int>(best - logits[row]),
                          CheckedScore(1 / (1 + std::exp(-*best))),
                          FromCentreSize(boxes[row], input)});
  }
  return candidates;
}

bool EndsInClassIds(const cv::Mat1f& rows) {
  for (int i = 0; i < rows.rows; ++i) {
    if (rows(i, 5) != std::floor(rows(i, 5))) return false;
  }
  return true;
}

// Rows of a box, a score and a class. With a `scale`, the box is a centre and a size from 0 to 1.
std::vector<RawDetection> DecodeEndToEnd(const cv::Mat1f& rows, int classes,
                                         std::optional<cv::Size> scale) {
  std::vector<RawDetection> candidates;
  for (int i = 0; i < rows.rows; ++i) {
    const float* row = rows[i];
    if (!(row[5] >= 0 && row[5] < static_cast<float>(classes)) || row[5] != std::floor(row[5])) {
      Fail(kBadInput, "it gave the class {}, which is not among {} labels", row[5], classes);
    }
    const cv::Rect2d corners(cv::Point2d(row[0], row[1]), cv::Point2d(row[2], row[3]));
    candidates.push_back({static_cast<int>(row[5]), CheckedScore(row[4]),
                          scale ? FromCentreSize(row, *scale) : corners});
  }
  return candidates;
}

// Rows of centre, size, YOLOv5's objectness, and a score for each class.
std::vector<RawDetection> DecodeGrid(const cv::Mat1f& rows, bool objectness, int classes,
                                     cv::Size scale) {
  std::vector<RawDetection> candidates;
  for (int i = 0; i < rows.rows; ++i) {
    const std::span scores(rows[i] + 4 + objectness, classes);
    const auto best = std::ranges::max_element(scores, {}, CheckedScore);
    candidates.push_back({static_cast<int>(best - scores.begin()),
                          CheckedScore(*best) * (objectness ? CheckedScore(rows(i, 4)) : 1),
                          FromCentreSize(rows[i], scale)});
  }
  return candidates;
}

// Newer exports pick each row's class; older ones give a score for every class.
std::vector<RawDetection> DecodeRtDetr(std::span<const Tensor> outputs, int classes,
                                       cv::Size input) {
  const cv::Mat1f rows = Table(outputs[0]);
  if (rows.cols == 6 && EndsInClassIds(rows)) return DecodeEndToEnd(rows, classes, input);
  if (rows.cols != 4 + classes) FailShapes(outputs, classes, "no RT-DETR layout");
  return DecodeGrid(rows, /*objectness=*/false, classes, input);
}

std::vector<RawDetection> DecodeYolo(std::span<const Tensor> outputs,
                                     std::optional<bool> is_end_to_end, int classes) {
  const cv::Mat1f table = Table(outputs[0]);
  // A segmenter ends each row with a weight for each of the masks in its second output.
  const int64_t masks =
      outputs.size() == 2 && outputs[1].shape.size() == 4 ? outputs[1].shape[1] : 0;
  // YOLOv5 has a row for each box. Read the other way, YOLOv8 with a label missing would fit it.
  const bool by_row = table.cols - masks == 4 + classes || table.cols - masks == 5 + classes;
  const bool by_column = table.rows - masks == 4 + classes;
  const bool has_six = table.cols - masks == 6;
  if (!is_end_to_end && has_six) {
    // With one or two classes the width cannot tell. No grid has 300 rows, and few under 1,000.
    is_end_to_end = table.rows == 300 || !(by_row || by_column);
    if (!*is_end_to_end && table.rows < 1000 && EndsInClassIds(table)) {
      FailShapes(outputs, classes, "more than one layout");
    }
  }
  if (is_end_to_end == true) {
    if (!has_six) FailShapes(outputs, classes, "no end-to-end layout");
    return DecodeEndToEnd(table, classes, std::nullopt);
  }
  if (by_row == by_column)
    FailShapes(outputs, classes, by_row ? "more than one layout" : "no YOLO or DETR layout");
  const cv::Mat1f rows = by_row ? table : cv::Mat1f(table.t());
  return DecodeGrid(rows, rows.cols - masks == 5 + classes, classes, {1, 1});
}

// Keeps the best box of each group that overlap and have one class. DETR is meant to need none
// of this, but at low scores it gives one bed six boxes.
std::vector<RawDetection> NonMaxSuppress(const std::vector<RawDetection>& candidates,
                                         double min_score) {
  std::vector<RawDetection> sorted, best;
  std::ranges::copy_if(candidates, std::back_inserter(sorted), [&](const RawDetection& raw) {
    return raw.score >= min_score && raw.score > 0;
  });
  std::ranges::stable_sort(sorted, std::greater(), &RawDetection::score);
  for (const RawDetection& raw : sorted) {
    const auto repeats = [&](const RawDetection& kept) {
      return kept.id == raw.id && 1 - cv::jaccardDistance(kept.box, raw.box) > kNmsIou;
    };
    if (best.size() < kMaxDetections && std::ranges::none_of(best, repeats)) best.push_back(raw);
  }
  return best;
}

}  // namespace

std::vector<RawDetection> Decode(std::span<const Tensor> outputs, const ExportFacts& facts,
                                 int classes, cv::Size input, double min_score) {
  const size_t tables = facts.family == Family::kDetr || facts.family == Family::kRfDetr ? 2 : 1;
  if (outputs.size() < tables ||
      !std::ranges::all_of(outputs.first(tables), IsTable, &Tensor::shape) ||
      outputs[0].shape[1] != outputs[tables - 1].shape[1]) {
    FailShapes(outputs, classes, "no YOLO or DETR layout");
  }
  if (outputs[0].values.empty()) return {};
  if (facts.family == Family::kDetr)
    return NonMaxSuppress(DecodeDetr(outputs, classes, input), min_score);
  if (facts.family == Family::kRfDetr)
    return NonMaxSuppress(DecodeRfDetr(outputs, classes, input), min_score);
  if (facts.family == Family::kRtDetr)
    return NonMaxSuppress(DecodeRtDetr(outputs, classes, input), min_score);

  const std::vector<RawDetection> candidates = DecodeYolo(outputs, facts.is_end_to_end, classes);
  // Fractions of the image, and YOLOX's offsets from a cell, all stay in the top left corner.
  const double corner = std::max(2.0, input.width / 32.0);
  const auto is_in_pixels = [&](const RawDetection& raw) {
    return std::max(raw.box.br().x, raw.box.br().y) > corner;
  };
  std::vector<RawDetection> best = NonMaxSuppress(candidates, min_score);
  if (!best.empty() && std::ranges::none_of(candidates, is_in_pixels)) {
    Fail(kBadInput,
         "its boxes are not in pixels, unlike YOLO's, and its metadata does not say what it is");
  }
  return best;
}

}  // namespace placegraph::detection
