#pragma once

#include <filesystem>
#include <optional>

#include "engine/image/video/ffmpeg.hpp"

namespace placegraph::video {

// The packets of a local file's video stream.
class Demuxer {
 public:
  // Throws kNotFound or kSystem, or kBadInput if the file holds no video or too large a one.
  explicit Demuxer(std::filesystem::path path);

  // Null at the end. The packet lasts until the next call.
  const AVPacket* Next();

  // Whether some of the video is missing from the file's end. Ask once Next() has given null.
  bool IsCutShort() const;

  // Both throw kBadInput, with the path.
  void CheckFrameSize(double width, double height) const;
  [[noreturn]] void FailNotVideo() const;

  const std::filesystem::path& path() const { return path_; }
  AVFormatContext* format() const { return format_.get(); }
  AVStream* stream() const { return stream_; }

 private:
  void ProbeStreams();
  bool ReadPacket();
  void UpdateEndTimes();
  std::optional<double> StatedVideoEnd() const;

  std::filesystem::path path_;
  Owned<AVFormatContext> format_;
  Owned<AVPacket> packet_ = Own(av_packet_alloc());
  AVStream* stream_ = nullptr;
  bool has_pending_packet_ = false;
  bool ends_in_broken_packet_ = false;
  double video_end_ = 0;   // Of the packets so far, in seconds on the file's clock.
  double others_end_ = 0;  // The start of the latest packet of another stream.
};

}  // namespace placegraph::video
