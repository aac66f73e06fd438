#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <optional>

#include "engine/image/video/demuxer.hpp"

namespace placegraph::video {

// Makes of decoded frames what a player shows: true colours, square pixels, turned and mirrored.
class PictureMaker {
 public:
  // The demuxer must outlive it.
  explicit PictureMaker(const Demuxer& demuxer);

  // Give it every frame, even those that are skipped: a frame's turn holds for later ones.
  void Follow(const AVFrame& frame);

  // The frame last followed, as 8-bit BGR in pixels of its own.
  cv::Mat AsShown(AVFrame& frame);

 private:
  cv::Mat ToBgr(const AVFrame& frame, cv::Size size);

  const Demuxer& demuxer_;
  // Each takes a stored point (x, y) to where it is shown; y runs downwards.
  cv::Matx22d stream_turn_;
  std::optional<cv::Matx22d> frame_turn_;
  Owned<SwsContext> scaler_;
  std::array<int, 7> scaler_settings_ = {};
};

}  // namespace placegraph::video
