#pragma once

#include <optional>

#include "engine/image/video/demuxer.hpp"
#include "placegraph/error.hpp"

namespace placegraph::video {

// The frames of a video in the order of showing, with their numbers and times.
class Decoder {
 public:
  // The demuxer must outlive it. Throws kBadInput if FFmpeg lacks the codec.
  explicit Decoder(Demuxer& demuxer);

  // Moves to the next frame, or returns false. Throws kBadInput if there was not even one.
  bool Advance();

  // Why frames were lost, if any were. Call it once Advance() has returned false.
  std::optional<Error> FinalError() const;

  AVFrame& frame() const { return *frame_; }
  size_t index() const { return frames_ - 1; }
  double t() const { return t_; }

 private:
  void Feed();
  void CountRejectedPacket();
  void UpdateTime();

  Demuxer& demuxer_;
  Owned<AVCodecContext> codec_;
  Owned<AVFrame> frame_ = Own(av_frame_alloc());
  bool is_draining_ = false;
  size_t frames_ = 0;
  size_t rejected_packets_ = 0;
  int64_t last_packet_pts_ = AV_NOPTS_VALUE;
  bool last_packet_had_errors_ = false;
  double t_ = 0;
  std::optional<double> last_stamp_;  // Seconds on the file's clock.
  double start_stamp_ = 0;
};

}  // namespace placegraph::video
