#include "engine/baselines/subway/boosting.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"

namespace placegraph::signs::subway {
namespace {

constexpr int kPositions = kCodeSide * kCodeSide;
constexpr int kStagePositions[] = {10, 20, 40, 80, 160};
constexpr double kStageMissRate = 0.01;
constexpr size_t kMaxWindows = 20'000;  // Of each kind, for each stage.
constexpr size_t kWindowsPerGlyph = 20;
constexpr size_t kMinNegatives = 100;

using Window = std::array<uint16_t, kPositions>;

Window CopyWindow(const cv::Mat1w& codes, int x, int y) {
  Window window;
  for (int row = 0; row < kCodeSide; ++row) {
    std::copy_n(codes[y + row] + x, kCodeSide, &window[row * kCodeSide]);
  }
  return window;
}

// Draws glyphs as the scan will meet them: off centre and off scale by up to half a step, often
// between neighbours, blurred, and on a surface with some of a background's texture.
class WindowSynthesiser {
 public:
  WindowSynthesiser(std::span<const cv::Mat1b> glyphs, std::span<const cv::Mat1b> backgrounds)
      : glyphs_(glyphs), backgrounds_(backgrounds) {}

  Window Next() {
    cv::Mat1b ink(kCanvas, kCanvas, uint8_t{0});
    const double side = kZoom * kGlyphSide * std::pow(kScaleStep, random_.uniform(-0.6, 0.6));
    const cv::Mat1b glyph = Glyph(side);
    const int left = (kCanvas - glyph.cols) / 2 + random_.uniform(-2, 3);
    const int middle = kCanvas / 2 + random_.uniform(-2, 3);
    Stamp(glyph, left, middle, ink);
    for (const bool before : {true, false}) {
      if (random_.uniform(0, 2) == 0) continue;
      const cv::Mat1b other = Glyph(side);
      const int gap = cvRound(side * random_.uniform(0.06, 0.35));
      Stamp(other, before ? left - gap - other.cols : left + glyph.cols + gap, middle, ink);
    }
    cv::GaussianBlur(ink, ink, {0, 0}, random_.uniform(0.5, 2.5));

    const cv::Size size(kWindowSide, kWindowSide);
    cv::Mat1f grey(size);
    random_.fill(grey, cv::RNG::NORMAL, 40, std::pow(random_.uniform(0.0, 1.6), 2));
    cv::add(grey, Texture(size), grey, cv::noArray(), CV_32F);
    cv::scaleAdd(cv::Mat1f(Resize(ink, size)), random_.uniform(0.15, 0.7), grey, grey);
    return CopyWindow(Census(cv::Mat1b(grey)), 0, 0);
  }

 private:
  static constexpr int kZoom = 3;
  static constexpr int kCanvas = kZoom * kWindowSide;

  const cv::Mat1b& Any(std::span<const cv::Mat1b> images) {
    return images[random_.uniform(0, static_cast<int>(images.size()))];
  }

  cv::Mat1b Glyph(double side) {
    const cv::Mat1b& mask = Any(glyphs_);
    const double scale = side / std::max(mask.cols, mask.rows);
    return Resize(mask, {cvCeil(mask.cols * scale), cvCeil(mask.rows * scale)});
  }

  cv::Mat1f Texture(cv::Size size) {
    const cv::Mat1b& image = Any(backgrounds_);
    const int side = std::min({image.cols, image.rows, kWindowSide});
    const int x = random_.uniform(0, image.cols - side + 1);
    const int y = random_.uniform(0, image.rows - side + 1);
    return cv::Mat1f(Resize(image(cv::Rect(x, y, side, side)), size)) * random_.uniform(0.0, 0.2);
  }

  static void Stamp(const cv::Mat1b& glyph, int left, int middle, cv::Mat1b& canvas) {
    const cv::Rect place({left, middle - glyph.rows / 2}, glyph.size());
    const cv::Rect seen = place & cv::Rect({}, canvas.size());
    if (!seen.empty()) glyph(seen - place.tl()).copyTo(canvas(seen));
  }

  std::span<const cv::Mat1b> glyphs_;
  std::span<const cv::Mat1b> backgrounds_;
  cv::RNG random_{1};
};

std::vector<Window> Positives(const Cascade& cascade, WindowSynthesiser& synthesiser,
                              size_t count) {
  std::vector<Window> windows;
  while (windows.size() < count) {
    const Window window = synthesiser.Next();
    if (cascade.Score(window.data(), kCodeSide)) windows.push_back(window);
  }
  return windows;
}

// An even sample of the backgrounds' windows that pass. Early stages pass so many that every
// `step`th will do.
std::vector<Window> Negatives(const Cascade& cascade, std::span<const cv::Mat1b> backgrounds,
                              int step, size_t count) {
  cv::RNG random(cascade.stages.size() + 1);
  std::vector<Window> windows;
  uint64_t passed = 0;
  for (const cv::Mat1b& background : backgrounds) {
    for (const Level& level : Pyramid(background)) {
      const size_t stride = level.codes.step1();
      for (int y = 0; y + kCodeSide <= level.codes.rows; y += step) {
        for (int x = 0; x + kCodeSide <= level.codes.cols; x += step) {
          if (!cascade.Score(level.codes[y] + x, stride)) continue;
          const size_t slot = ++passed <= count ? passed - 1 : random.next() % passed;
          if (passed <= count) windows.emplace_back();
          if (slot < count) windows[slot] = CopyWindow(level.codes, x, y);
        }
      }
    }
  }
  return windows;
}

// One class's windows, with the weights that boosting gives them.
class WeightedWindows {
 public:
  explicit WeightedWindows(const std::vector<Window>& windows) : weights_(windows.size(), 1) {
    cv::transpose(cv::Mat(static_cast<int>(windows.size()), kPositions, CV_16U,
                          const_cast<Window*>(windows.data())),
                  codes_);
    Rescale();
  }

  std::array<float, kCodeCount> Histogram(int position) const {
    std::array<float, kCodeCount> sums = {};
    const uint16_t* codes = codes_[position];
    for (size_t i = 0; i < weights_.size(); ++i) sums[codes[i]] += weights_[i];
    return sums;
  }

  // `sign` is 1 for the class that the table should score low.
  void Reweight(int position, const cv::Mat1f& table, float sign) {
    const uint16_t* codes = codes_[position];
    for (size_t i = 0; i < weights_.size(); ++i) weights_[i] *= std::exp(sign * table(codes[i]));
    Rescale();
  }

 private:
  void Rescale() { cv::normalize(weights_, weights_, 1, 0, cv::NORM_L1); }

  cv::Mat1w codes_;  // A row for each position, a column for each window.
  std::vector<float> weights_;
};

// Real AdaBoost. Each round adds a table at the position where the classes overlap least; once
// `max_positions` are in use it chooses among them, so that the stage costs no more look-ups.
Stage Boost(const std::vector<Window>& positives, const std::vector<Window>& negatives,
            int max_positions) {
  constexpr float kRate = 0.3F;
  const float smoothing = 10 / static_cast<float>(std::min(positives.size(), negatives.size()));
  WeightedWindows glyphs(positives);
  WeightedWindows others(negatives);
  Stage stage;
  for (int round = 0; round < max_positions + 40; ++round) {
    int best = 0;
    float min_overlap = HUGE_VALF;
    const auto place = [](int position) {
      return cv::Point(position % kCodeSide, position / kCodeSide);
    };
    const auto slot = [&](int position) {
      return std::ranges::find(stage.positions, place(position)) - stage.positions.begin();
    };
    for (int position = 0; position < kPositions; ++position) {
      if (slot(position) == max_positions) continue;
      const auto positive = glyphs.Histogram(position);
      const auto negative = others.Histogram(position);
      float overlap = 0;
      for (int code = 0; code < kCodeCount; ++code)
        overlap += std::sqrt(positive[code] * negative[code]);
      if (overlap < min_overlap) best = position;
      min_overlap = std::min(min_overlap, overlap);
    }
    const auto positive = glyphs.Histogram(best);
    const auto negative = others.Histogram(best);
    cv::Mat1f table(1, kCodeCount);
    for (int code = 0; code < kCodeCount; ++code) {
      table(code) = kRate * std::log((positive[code] + smoothing) / (negative[code] + smoothing));
    }
    glyphs.Reweight(best, table, -1);
    others.Reweight(best, table, 1);
    if (const auto row = static_cast<int>(slot(best)); row < stage.tables.rows) {
      stage.tables.row(row) += table;
    } else {
      stage.positions.push_back(place(best));
      stage.tables.push_back(table);
    }
  }
  return stage;
}

// On windows that the stage has not seen, since it scores its own too well.
float Threshold(const Stage& stage, const std::vector<Window>& positives) {
  std::vector<float> scores(positives.size());
  for (size_t i = 0; i < scores.size(); ++i)
    scores[i] = stage.Score(positives[i].data(), kCodeSide);
  std::ranges::sort(scores);
  return scores[static_cast<size_t>(kStageMissRate * static_cast<double>(scores.size()))];
}

}  // namespace

Cascade TrainCascade(std::span<const cv::Mat1b> glyphs, std::span<const cv::Mat1b> backgrounds,
                     const Progress& progress) {
  const size_t count = std::min(kMaxWindows, kWindowsPerGlyph * glyphs.size());
  WindowSynthesiser synthesiser(glyphs, backgrounds);
  Cascade cascade;
  for (const int positions : kStagePositions) {
    const auto done = static_cast<int>(cascade.stages.size());
    if (progress) progress("Training the cascade", done, std::size(kStagePositions));
    const std::vector<Window> negatives =
        Negatives(cascade, backgrounds, std::max(1, 4 - done), count);
    if (done == 0 && negatives.empty()) {
      Fail(kBadInput, "the images labelled none are too small: one needs {0}×{0} pixels or more",
           kWindowSide);
    }
    if (done > 0 && negatives.size() < kMinNegatives) break;
    Stage stage = Boost(Positives(cascade, synthesiser, count), negatives, positions);
    stage.threshold = Threshold(stage, Positives(cascade, synthesiser, count / 4));
    cascade.stages.push_back(std::move(stage));
  }
  return cascade;
}

}  // namespace placegraph::signs::subway
