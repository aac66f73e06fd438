#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "engine/baselines/subway/blob.hpp"
#include "graph/base/bytes.hpp"

namespace placegraph::signs::subway {

inline constexpr int kWindowSide = 16;
inline constexpr int kGlyphSide = 12;  // A glyph's longer side, in the middle of the window.
inline constexpr int kCodeSide = kWindowSide - 2;
inline constexpr int kCodeCount = 512;
inline constexpr double kScaleStep = 1.2;

// Fröba and Ernst's modified census transform: for each 3×3 square, a bit for each of its pixels,
// row by row from the highest bit, set if that is above the square's mean. It is two pixels
// narrower and lower than the image.
cv::Mat1w Census(const cv::Mat1b& image);

// The sum of one table look-up for each of some positions in the window.
struct Stage {
  // `corner` is the window's first code, and `stride` the number of codes from row to row.
  float Score(const uint16_t* corner, size_t stride) const {
    float sum = 0;
    for (int i = 0; const cv::Point at : positions)
      sum += tables(i++, corner[at.y * stride + at.x]);
    return sum;
  }

  std::vector<cv::Point> positions;
  cv::Mat1f tables;  // A row for each position, a column for each code.
  float threshold = 0;
};

// A window that passed every stage.
struct Candidate {
  cv::Rect2f window;  // In the frame's pixels.
  Polarity polarity = Polarity::kLight;
  float score = 0;
};

// The census codes of a frame at one scale, inverted first for dark glyphs.
struct Level {
  cv::Mat1w codes;
  double scale = 1;  // The frame's pixels for one of the level's.
  Polarity polarity = Polarity::kLight;
};

// Both polarities at every scale, from glyphs of 10 pixels, or a hundredth of a large frame, up.
std::vector<Level> Pyramid(const cv::Mat1b& frame);

// An MCT-AdaBoost detector of light glyphs on a dark background.
struct Cascade {
  static Cascade Read(ByteReader& in);
  void Write(ByteWriter& out) const;

  // The last stage's score; nothing if a stage rejects the window.
  std::optional<float> Score(const uint16_t* corner, size_t stride) const {
    float score = 0;
    for (const Stage& stage : stages) {
      score = stage.Score(corner, stride);
      if (score < stage.threshold) return std::nullopt;
    }
    return score;
  }

  // The best first, without those that nearly coincide with a better one. 1,000 at most.
  std::vector<Candidate> Detect(const cv::Mat1b& frame) const;

  std::vector<Stage> stages;
};

}  // namespace placegraph::signs::subway
