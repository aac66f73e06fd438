#pragma once

#include <filesystem>
#include <functional>
#include <opencv2/core/mat.hpp>

namespace placegraph::vision {

struct Frame {
  cv::Mat image;  // Upright 8-bit BGR, valid until the next frame.
  size_t index = 0;
  double t = 0;  // Seconds from the start.
};
using FrameVisitor = std::function<void(const Frame&)>;

// By its extension: FFmpeg would make a video of nearly anything, even a text file.
bool IsVideo(const std::filesystem::path& path);

// Both pass on at most `rate` frames a second, or every frame for 0.

// Returns the count of frames in the file. Throws kBadInput, with the path, if it cannot be decoded
// or ends well before its stated length.
size_t ReadVideo(const std::filesystem::path& path, double rate, const FrameVisitor& visit);

// Goes on until the camera fails, which is kSystem. Throws kNotFound if there is no such camera.
[[noreturn]] void ReadCamera(int number, double rate, const FrameVisitor& visit);

}  // namespace placegraph::vision
