#include "engine/perception/objects/layouts.hpp"

#include <rapidcheck.h>

#include <cmath>

#include "engine/perception/objects/model_input.hpp"
#include "graph/base/fail.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::detection {
namespace {

using Rows = std::vector<std::vector<float>>;

// `rows` with empty ones after them, up to `count`.
Tensor ByRow(Rows rows, int64_t count) {
  rows.resize(count, std::vector<float>(rows[0].size()));
  Tensor tensor = {{1, count, std::ssize(rows[0])}};
  for (const auto& row : rows) tensor.values.insert(tensor.values.end(), row.begin(), row.end());
  return tensor;
}

Tensor ByColumn(const Rows& rows, int64_t count) {
  const int64_t width = std::ssize(rows[0]);
  Tensor tensor = {{1, width, count}, std::vector<float>(width * count)};
  for (size_t i = 0; i < rows.size(); ++i) {
    for (int64_t j = 0; j < width; ++j) tensor.values[j * count + i] = rows[i][j];
  }
  return tensor;
}

std::vector<RawDetection> Hits(const std::vector<Tensor>& outputs, int classes = 2) {
  const bool is_detr = outputs.size() == 2 && outputs[1].shape.size() == 3;
  return Decode(outputs, {is_detr ? Family::kDetr : Family::kYolo}, classes, {64, 32}, 0.25);
}

void CheckOne(const std::vector<RawDetection>& hits, int id, double score) {
  REQUIRE(hits.size() == 1);
  CHECK(hits[0].id == id);
  CHECK(hits[0].score == doctest::Approx(score));
  CHECK(hits[0].box == cv::Rect2d(16, 4, 32, 8));
}

TEST_CASE("YOLOv8 is read either way round, and refused when both would fit") {
  const Rows rows = {{32, 8, 32, 8, 0.1, 0.8}};
  CheckOne(Hits({ByColumn(rows, 9)}), 1, 0.8);
  CheckOne(Hits({ByRow(rows, 9)}), 1, 0.8);
  CheckFails(kBadInput, "more than one layout", [&] { Hits({ByRow(rows, 6)}); });
}

TEST_CASE("YOLOv8 with the wrong number of labels is refused") {
  for (const int classes : {1, 3}) {
    CheckFails(kBadInput, "[1, 6, 9] fit no", [&] {
      Hits({ByColumn({{32, 8, 32, 8, 0.1, 0.8}}, 9)}, classes);
    });
  }
}

TEST_CASE("a YOLOv5 score is objectness times class score") {
  CheckOne(Hits({ByRow({{32, 8, 32, 8, 0.5, 0.9, 0.2}, {5, 5, 2, 2, 0.2, 0, 1}}, 9)}), 0, 0.45);
}

TEST_CASE("a segmenter's mask weights are not classes") {
  const Tensor masks = {{1, 2, 1, 1}, {0, 0}};
  CheckOne(Hits({ByColumn({{32, 8, 32, 8, 0.1, 0.8, 7, -3}}, 21), masks}), 1, 0.8);
}

TEST_CASE("an end-to-end head gives corners and a class index") {
  CheckOne(Hits({ByRow({{16, 4, 48, 12, 0.7, 59}}, 300)}, 80), 59, 0.7);
  CheckOne(Hits({ByRow({{16, 4, 48, 12, 0.7, 1}}, 300)}, 2), 1, 0.7);
  CheckFails(kBadInput, "class 59", [] { Hits({ByRow({{16, 4, 48, 12, 0.7, 59}}, 300)}, 2); });
}

TEST_CASE("DETR's scores are a softmax that includes no-object, in either order of outputs") {
  const Tensor logits = ByRow({{0, std::log(6.0F), std::log(3.0F)}, {0, 0, 5}}, 2);
  const Tensor boxes = ByRow({{0.5, 0.25, 0.5, 0.25}}, 2);
  CheckOne(Hits({logits, boxes}), 1, 0.6);
  CheckOne(Hits({boxes, logits}), 1, 0.6);
  CheckFails(kBadInput, "no DETR layout", [&] { Hits({logits, boxes}, 3); });
}

TEST_CASE("offsets from a grid's cells are not taken for pixels") {
  const Tensor offsets = ByRow({{0.6, 1.4, 3.1, 2.7, 0.9, 0.9, 0}}, 8400);
  CheckFails(kBadInput, "not in pixels", [&] { Decode({&offsets, 1}, {}, 2, {640, 640}, 0.25); });
}

TEST_CASE("scores that are not from 0 to 1 are refused") {
  for (const float bad : {-2.0F, 3.0F, NAN}) {
    CheckFails(kBadInput, "score of", [&] { Hits({ByColumn({{32, 8, 32, 8, bad, 0.8}}, 9)}); });
  }
}

TEST_CASE("overlapping boxes are one object only within a class") {
  const auto hits = Hits({ByColumn({{32, 8, 32, 8, 0.6, 0},
                                    {33, 8, 32, 8, 0.9, 0},
                                    {33, 8, 32, 8, 0, 0.5},
                                    {32, 24, 32, 8, 0.4, 0}},
                                   9)});
  std::vector<float> scores(hits.size());
  std::ranges::transform(hits, scores.begin(), &RawDetection::score);
  CHECK(scores == std::vector{0.9F, 0.5F, 0.4F});
}

TEST_CASE("YOLO's input is RGB on grey padding, which is undone for boxes") {
  const ModelInput input =
      ModelInput::Letterboxed(cv::Mat3b(100, 200, {255, 0, 51}), {1, 3, 64, 64});
  CHECK(*input.blob().ptr<float>(0, 0, 15) == doctest::Approx(114 / 255.0));
  CHECK(*input.blob().ptr<float>(0, 0, 16) == doctest::Approx(0.2));
  CHECK(input.InFrame({16, 24, 32, 16}) == Sign::Box{50, 25, 100, 50});
}

TEST_CASE("DETR's input is stretched, and has ImageNet's scaling") {
  const ModelInput input = ModelInput::Stretched(cv::Mat3b(30, 40, {0, 0, 255}), {-1, 3, -1, -1},
                                                 {1067, 800}, Scaling::kImageNet);
  CHECK(input.size() == cv::Size(1067, 800));
  CHECK(*input.blob().ptr<float>(0, 0) == doctest::Approx(2.2489));
  CHECK(*input.blob().ptr<float>(0, 2) == doctest::Approx(-1.80444));
}

TEST_CASE("a box always ends up inside its frame") {
  CHECK(rc::check([](double x, double y, double across, double down) {
    const int width = *rc::gen::inRange(1, 300), height = *rc::gen::inRange(1, 300);
    const Sign::Box box = ModelInput::Letterboxed(cv::Mat3b::zeros(height, width), {1, 3, 32, 32})
                              .InFrame({x, y, across, down});
    RC_ASSERT(box.x >= 0 && box.width >= 0 && box.x + box.width <= width);
    RC_ASSERT(box.y >= 0 && box.height >= 0 && box.y + box.height <= height);
  }));
}

}  // namespace
}  // namespace placegraph::detection
