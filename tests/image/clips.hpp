#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <string>
#include <vector>

#include "engine/image/image.hpp"
#include "engine/image/video/frame_list.hpp"
#include "placegraph/video.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::video {

// Makes videos with the ffmpeg program, in a folder that holds corners.png: 96 x 48 pixels, with
// red and green above blue and white.
class Clips : public TempFolder {
 public:
  Clips() {
    cv::Mat3b corners(48, 96, cv::Vec3b(255, 255, 255));
    corners({0, 0, 48, 24}) = cv::Vec3b(0, 0, 255);
    corners({48, 0, 48, 24}) = cv::Vec3b(0, 255, 0);
    corners({0, 24, 48, 24}) = cv::Vec3b(255, 0, 0);
    REQUIRE(cv::imwrite(*this / "corners.png", corners));
  }

  std::filesystem::path Make(std::string_view name, std::string_view options) const {
    const std::string command =
        fmt::format("cd '{}' && ffmpeg -nostdin -v error -y {} {}", path().string(), options, name);
    INFO(command);
    REQUIRE(std::system(command.c_str()) == 0);
    return *this / name;
  }

  // Six frames of corners.png, at 10 a second.
  std::filesystem::path Corners(std::string_view name, std::string_view options = "") const {
    return Make(name, fmt::format("-loop 1 -r 10 -i corners.png -frames:v 6 {}", options));
  }
};

// Inputs for Clips::Make. The pictures are 50 in two seconds, and no two are alike.
inline const std::string kPictures = "-f lavfi -i testsrc=s=96x64:r=25:d=2,format=yuv420p ";
inline std::string Sound(double seconds) {
  return fmt::format("-f lavfi -i sine=r=44100:d={} ", seconds);
}

inline std::vector<VideoFrame> Frames(const std::filesystem::path& path, double rate = 0) {
  std::vector<VideoFrame> frames;
  const auto video = OpenVideo(path, rate);
  while (const auto frame = video->Next()) frames.push_back(*frame);
  return frames;
}

}  // namespace placegraph::video
