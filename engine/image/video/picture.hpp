#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <optional>

#include "engine/image/video/demuxer.hpp"

namespace placegraph::video {

// Converts decoded frames to what a player shows: true colours, square pixels, upright.
class FrameConverter {
 public:
  // The demuxer must outlive it.
  explicit FrameConverter(const Demuxer& demuxer);

  // Call it for every frame, even skipped ones: a frame's orientation applies to later ones.
  void TrackOrientation(const AVFrame& frame);

  // The frame last given to TrackOrientation(), as 8-bit BGR in pixels of its own.
  cv::Mat Convert(AVFrame& frame);

 private:
  cv::Mat ToBgr(const AVFrame& frame, cv::Size size);

  const Demuxer& demuxer_;
  // Each takes a stored point (x, y) to where it is shown; y runs downwards.
  cv::Matx22d stream_orientation_;
  std::optional<cv::Matx22d> frame_orientation_;
  Owned<SwsContext> scaler_;
  std::array<int, 7> scaler_settings_ = {};
};

}  // namespace placegraph::video
