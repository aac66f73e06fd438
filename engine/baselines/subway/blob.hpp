#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

// This folder is the pipeline of Lee and Yoon, "Sign Recognition with HMM/SVM Hybrid for the
// Visually-handicapped in Subway Stations", IJCCI 2012.
namespace placegraph::signs::subway {

inline constexpr int kShapeSide = 24;

// Whether a glyph is lighter or darker than its background.
enum class Polarity { kLight, kDark };

// The one connected shape that a crop is taken to show.
struct Blob {
  cv::Mat1b mask;  // Of the shape's box, at the scale at which it was found; 255 on the shape.
  cv::Rect2f box;  // In the crop's pixels.
  Polarity polarity = Polarity::kLight;
  bool touches_edge = false;
};

// The background is the side of Otsu's threshold that holds most of the crop's edge.
Polarity GuessPolarity(const cv::Mat1b& crop);

// 255 on the glyph's side of Otsu's threshold, raised by 20 for a light glyph and lowered by 7 for
// a dark one.
cv::Mat1b Binarise(const cv::Mat1b& crop, Polarity polarity);

// The largest, most central blob. Nothing if the crop is flat or holds only specks.
std::optional<Blob> FindBlob(const cv::Mat1b& crop, Polarity polarity);

// A glyph at its plate's edge merges with the plate's surroundings. This paints those in the
// plate's shade. They are found from the window's top and bottom rows, which no glyph covers.
std::optional<cv::Mat1b> WithoutSurroundings(const cv::Mat1b& window, Polarity polarity);

// The mask at 24×24, median filtered.
cv::Mat1b Normalise(const cv::Mat1b& mask);

}  // namespace placegraph::signs::subway
