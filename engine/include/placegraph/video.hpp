#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "placegraph/image.hpp"

namespace placegraph {

struct VideoFrame {
  Image image;                  // As a player shows it.
  size_t index = 0;             // From 0. Frames that were skipped count too.
  double t = 0;                 // Seconds from the first frame. It never goes back.
  std::optional<double> stamp;  // From a bag: its own time.
  std::optional<Pose> pose;
};

// A video or a camera, for one thread at a time.
class VideoSource {
 public:
  virtual ~VideoSource() = default;

  // Nothing after the last frame.
  virtual std::optional<VideoFrame> Next() = 0;
};

// By its extension: FFmpeg would make a video of nearly anything, even a text file.
bool IsVideo(const std::filesystem::path& path);

// Gives at most `rate` frames a second, or every frame for 0. No other file or address is opened,
// and FFmpeg's log, which the whole process shares, is silenced. Throws kBadInput, with the path,
// for what is no video or has frames of more than kMaxImagePixels. If the video is cut short or
// damaged, Next() gives the frames that there are, and then throws kBadInput.
std::unique_ptr<VideoSource> OpenVideo(const std::filesystem::path& path, double rate = 0);

// The first camera is 0. Throws kNotFound if there is no such camera. Next() gives its newest
// frame, and throws kSystem when the camera fails.
std::unique_ptr<VideoSource> OpenCamera(int number, double rate = 0);

// An RTSP address, or the path of a video device.
bool IsCameraAddress(const std::string& address);

// What may be shown of one: an RTSP address loses all but its host, since the rest may be secret.
std::string CameraName(const std::string& address);

// As for a number. A stream that is silent for five seconds has failed.
std::unique_ptr<VideoSource> OpenCameraAt(const std::string& address, double rate = 0);

}  // namespace placegraph
