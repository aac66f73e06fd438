#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

#include "placegraph/image.hpp"

namespace placegraph {

// Throws kBadInput for an empty image, or one past the limit.
void CheckSize(int64_t width, int64_t height);

// Scaled by the number of bits that it seems to use.
cv::Mat ToEightBits(const cv::Mat& image);

// LoadImage(), as 8-bit BGR.
cv::Mat ReadImageFile(const std::filesystem::path& path);

// The view as 8-bit BGR. It shares the caller's pixels if they are BGR already: do not write to it.
cv::Mat ToMat(const ImageView& view);

// A view of an 8-bit BGR or grey image, which must outlive it.
ImageView ToView(const cv::Mat& image);

// The same, sharing the pixels.
Image ToImage(const cv::Mat& image);

// Stretches to `size`, averaging when it shrinks so that thin strokes survive.
cv::Mat Resize(const cv::Mat& image, cv::Size size);

// A network's input: 1 x C x H x W floats of (pixel - mean) * scale.
cv::Mat ToBlob(const cv::Mat& image, double scale = 1, double mean = 0,
               bool swaps_red_and_blue = false);

}  // namespace placegraph
