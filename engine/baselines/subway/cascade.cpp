#include "engine/baselines/subway/cascade.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "engine/baselines/learning/samples.hpp"
#include "engine/image/image.hpp"

namespace placegraph::signs::subway {
namespace {

constexpr size_t kMaxCandidates = 1000;
constexpr double kMaxLevelSide = 1280;

bool IsSameWindow(const Candidate& a, const Candidate& b) {
  const float side = std::min(a.window.width, b.window.width);
  const cv::Point2f offset = (a.window.tl() + a.window.br() - b.window.tl() - b.window.br()) / 2;
  return a.polarity == b.polarity && std::max(a.window.width, b.window.width) < 1.3F * side &&
         std::max(std::abs(offset.x), std::abs(offset.y)) < 0.15F * side;
}

}  // namespace

cv::Mat1w Census(const cv::Mat1b& image) {
  cv::Mat1w codes(image.rows - 2, image.cols - 2);
  for (int y = 0; y < codes.rows; ++y) {
    const uint8_t* rows[] = {image[y], image[y + 1], image[y + 2]};
    uint16_t* out = codes[y];
    for (int x = 0; x < codes.cols; ++x) {
      int sum = 0;
#pragma GCC unroll 9
      for (int i = 0; i < 9; ++i) sum += rows[i / 3][x + i % 3];
      const int mean = sum / 9;  // A whole number is above the mean if it is above its floor.
      int code = 0;
#pragma GCC unroll 9
      for (int i = 0; i < 9; ++i) code = 2 * code + (rows[i / 3][x + i % 3] > mean ? 1 : 0);
      out[x] = code;
    }
  }
  return codes;
}

std::vector<Level> Pyramid(const cv::Mat1b& frame) {
  std::vector<Level> levels;
  double scale = std::max(1 / kScaleStep, std::max(frame.cols, frame.rows) / kMaxLevelSide);
  const bool large = scale > 1;
  cv::Mat1b source = frame;
  while (std::min(frame.cols, frame.rows) / scale >= kWindowSide) {
    const cv::Mat1b image =
        Resize(source, {cvRound(frame.cols / scale), cvRound(frame.rows / scale)});
    if (large && levels.empty()) source = image;  // So that its pixels are read only once.
    levels.push_back({Census(image), scale, Polarity::kLight});
    levels.push_back({Census(~image), scale, Polarity::kDark});
    scale *= kScaleStep;
  }
  return levels;
}

std::vector<Candidate> Cascade::Detect(const cv::Mat1b& frame) const {
  std::vector<Candidate> passed;
  for (const auto& [codes, scale, polarity] : Pyramid(frame)) {
    const double side = kWindowSide * scale;
    const size_t stride = codes.step1();
    for (int y = 0; y + kCodeSide <= codes.rows; ++y) {
      for (int x = 0; x + kCodeSide <= codes.cols; ++x) {
        if (const std::optional<float> score = Score(codes[y] + x, stride)) {
          passed.push_back({cv::Rect2d(x * scale, y * scale, side, side), polarity, *score});
        }
      }
    }
  }
  std::ranges::stable_sort(passed, std::greater(), &Candidate::score);
  std::vector<Candidate> kept;
  for (const Candidate& candidate : passed) {
    if (kept.size() == kMaxCandidates) break;
    const auto covers = [&](const Candidate& better) { return IsSameWindow(better, candidate); };
    if (std::ranges::none_of(kept, covers)) kept.push_back(candidate);
  }
  return kept;
}

Cascade Cascade::Read(ByteReader& in) {
  Cascade cascade = {std::vector<Stage>(in.Length(32))};
  ByteReader::Expect(!cascade.stages.empty());
  for (Stage& stage : cascade.stages) {
    stage.positions.resize(in.Length(kCodeSide * kCodeSide));
    for (cv::Point& at : stage.positions) {
      at.x = static_cast<int>(in.Number(kCodeSide - 1));
      at.y = static_cast<int>(in.Number(kCodeSide - 1));
    }
    stage.tables = ReadMatrix(in, CV_16F, stage.positions.size(), kCodeCount);
    stage.threshold = in.Fixed<float>();
  }
  return cascade;
}

void Cascade::Write(ByteWriter& out) const {
  out.Number(stages.size());
  for (const Stage& stage : stages) {
    out.Number(stage.positions.size());
    for (const cv::Point at : stage.positions) {
      out.Number(at.x);
      out.Number(at.y);
    }
    WriteMatrix(stage.tables, CV_16F, out);
    out.Fixed(stage.threshold);
  }
}

}  // namespace placegraph::signs::subway
