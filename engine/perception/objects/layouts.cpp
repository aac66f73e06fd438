#include "engine/perception/objects/layouts.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <opencv2/dnn.hpp>

#include "graph/base/fail.hpp"

namespace placegraph::detection {
namespace {

constexpr float kSameObjectOverlap = 0.5F;
constexpr size_t kMostHits = 300;
constexpr int kMostRivals = 3000;  // Of one class; comparing them takes quadratic time.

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

float Checked(float score) {
  constexpr float kRounding = 1e-3;
  if (!(score >= -kRounding && score <= 1 + kRounding)) {
    Fail(kBadInput, "it gave a score of {}, so its layout is not the one that its shape suggests",
         score);
  }
  return std::clamp(score, 0.0F, 1.0F);
}

cv::Rect2d Centred(const float* box, cv::Size scale) {
  const double width = box[2] * scale.width, height = box[3] * scale.height;
  return {box[0] * scale.width - width / 2, box[1] * scale.height - height / 2, width, height};
}

std::vector<Hit> DecodeDetr(std::span<const Tensor> outputs, int classes, cv::Size input) {
  const bool boxes_first = outputs[0].shape[2] == 4 && outputs[1].shape[2] != 4;
  const cv::Mat1f logits = Table(outputs[boxes_first]), boxes = Table(outputs[!boxes_first]);
  if (logits.cols != classes + 1 || boxes.cols != 4) FailShapes(outputs, classes, "no DETR layout");
  std::vector<Hit> hits;
  for (int row = 0; row < logits.rows; ++row) {
    std::vector<float> chances = Softmax({logits[row], logits[row] + logits.cols});
    chances.pop_back();  // "No object".
    const auto best = std::ranges::max_element(chances);
    hits.push_back(
        {static_cast<int>(best - chances.begin()), Checked(*best), Centred(boxes[row], input)});
  }
  return hits;
}

// Rows of x1, y1, x2, y2, score and class.
std::vector<Hit> DecodeEndToEnd(const cv::Mat1f& rows, int classes) {
  std::vector<Hit> hits;
  for (int i = 0; i < rows.rows; ++i) {
    const float* row = rows[i];
    if (!(row[5] >= 0 && row[5] < static_cast<float>(classes)) || row[5] != std::floor(row[5])) {
      Fail(kBadInput, "it gave the class {}, which is not among {} labels", row[5], classes);
    }
    hits.push_back({static_cast<int>(row[5]),
                    Checked(row[4]),
                    {cv::Point2d(row[0], row[1]), cv::Point2d(row[2], row[3])}});
  }
  return hits;
}

// Rows of centre, size, YOLOv5's objectness, and a score for each class.
std::vector<Hit> DecodeGrid(const cv::Mat1f& rows, bool objectness, int classes, cv::Size input) {
  // Ultralytics' RT-DETR has this layout too, with boxes as shares of the input.
  const cv::Size scale = cv::norm(rows.colRange(0, 4), cv::NORM_INF) < 2 ? input : cv::Size(1, 1);
  std::vector<Hit> hits;
  for (int i = 0; i < rows.rows; ++i) {
    const std::span scores(rows[i] + 4 + objectness, classes);
    const auto best = std::ranges::max_element(scores, {}, Checked);
    hits.push_back({static_cast<int>(best - scores.begin()),
                    Checked(*best) * (objectness ? Checked(rows(i, 4)) : 1),
                    Centred(rows[i], scale)});
  }
  return hits;
}

// Keeps the best box of each group that overlap and have one class. DETR is meant to need none
// of this, but at low scores it gives one bed six boxes.
std::vector<Hit> Best(const std::vector<Hit>& hits, double min_score) {
  std::map<int, std::pair<std::vector<cv::Rect2d>, std::vector<float>>> by_class;
  for (const Hit& hit : hits) {
    if (hit.score < min_score) continue;
    by_class[hit.id].first.push_back(hit.box);
    by_class[hit.id].second.push_back(hit.score);
  }
  std::vector<Hit> best;
  for (const auto& [id, found] : by_class) {
    std::vector<int> kept;
    cv::dnn::NMSBoxes(found.first, found.second, 0, kSameObjectOverlap, kept, 1, kMostRivals);
    for (const int index : kept) best.push_back({id, found.second[index], found.first[index]});
  }
  std::ranges::stable_sort(best, std::greater(), &Hit::score);
  best.resize(std::min(best.size(), kMostHits));
  return best;
}

}  // namespace

bool IsDetr(std::span<const Shape> outputs) {
  return outputs.size() >= 2 && IsTable(outputs[0]) && IsTable(outputs[1]) &&
         outputs[0][1] == outputs[1][1];
}

std::vector<Hit> Decode(std::span<const Tensor> outputs, int classes, cv::Size input,
                        double min_score) {
  if (outputs.empty() || !IsTable(outputs[0].shape)) {
    FailShapes(outputs, classes, "no YOLO or DETR layout");
  }
  if (outputs[0].values.empty()) return {};
  if (outputs.size() > 1 && IsDetr({{outputs[0].shape, outputs[1].shape}})) {
    return Best(DecodeDetr(outputs, classes, input), min_score);
  }
  const cv::Mat1f table = Table(outputs[0]);
  // A segmenter ends each row with a weight for each of the masks in its second output.
  const int64_t masks =
      outputs.size() == 2 && outputs[1].shape.size() == 4 ? outputs[1].shape[1] : 0;
  const auto fits = [&](int size) {
    return size - masks == 4 + classes || size - masks == 5 + classes;
  };
  // With one or two classes the width cannot tell. No grid has these 300 rows.
  if (table.cols - masks == 6 && (table.rows == 300 || !(fits(table.rows) || fits(table.cols)))) {
    return Best(DecodeEndToEnd(table, classes), min_score);
  }
  // YOLOv5 has a row for each box. Read the other way, YOLOv8 with a label missing would fit it.
  const bool by_row = fits(table.cols), by_column = table.rows - masks == 4 + classes;
  if (by_row == by_column) {
    FailShapes(outputs, classes, by_row ? "more than one layout" : "no YOLO or DETR layout");
  }
  const cv::Mat1f rows = by_row ? table : cv::Mat1f(table.t());
  return Best(DecodeGrid(rows, rows.cols - masks == 5 + classes, classes, input), min_score);
}

}  // namespace placegraph::detection
