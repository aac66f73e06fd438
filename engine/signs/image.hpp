#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

#include "placegraph/signs.hpp"

namespace placegraph::signs {

// A JPEG, PNG, WebP, TIFF, BMP or PNM file as upright 8-bit BGR. What is transparent is laid on a
// background that contrasts with the rest. Throws kBadInput, with the path, for a file that is no
// image, is cut short, or has more than kMaxImagePixels, which is known before it is decoded.
cv::Mat LoadImage(const std::filesystem::path& path);

// The view as 8-bit BGR. It shares the caller's pixels if they are BGR already: do not write to it.
cv::Mat ToMat(const ImageView& view);

// A view of an 8-bit BGR or grey image, which must outlive it.
ImageView View(const cv::Mat& image);

// Stretches to `size`, averaging when it shrinks so that thin strokes survive.
cv::Mat Resize(const cv::Mat& image, cv::Size size);

}  // namespace placegraph::signs
