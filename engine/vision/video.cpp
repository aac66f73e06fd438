#include "engine/vision/video.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <opencv2/videoio.hpp>

#include "graph/fail.hpp"
#include "graph/files.hpp"
#include "graph/text.hpp"
#include "placegraph/signs.hpp"

namespace placegraph::vision {
namespace {

// Returns the last frame's number and time; `time` gives that of the frame just grabbed.
Frame Play(cv::VideoCapture& capture, double rate, const std::function<double(double last)>& time,
           const FrameVisitor& visit) {
  Frame frame;
  for (double shown = -1; capture.grab(); ++frame.index) {
    frame.t = frame.index == 0 ? 0 : time(frame.t);
    const double slot = std::floor(frame.t * rate + 1e-3);
    if (rate > 0 && slot == shown) continue;
    shown = slot;
    if (!capture.retrieve(frame.image)) break;
    visit(frame);
  }
  return frame;
}

}  // namespace

bool IsVideo(const std::filesystem::path& path) {
  const auto known = Split(
      ".3gp .avi .flv .gif .m4v .mjpeg .mkv .mov .mp4 .mpeg .mpg .mts .ogv .ts .webm .wmv", ' ');
  return std::ranges::count(known, SpellingKey(path.extension().string())) > 0;
}

size_t ReadVideo(const std::filesystem::path& path, double rate, const FrameVisitor& visit) {
  if (access(path.c_str(), R_OK) != 0) FailWithErrno(path);
  // FFmpeg takes a relative name with a colon in it for an address.
  cv::VideoCapture capture(std::filesystem::absolute(path).string(), cv::CAP_FFMPEG);
  if (capture.get(cv::CAP_PROP_FRAME_WIDTH) * capture.get(cv::CAP_PROP_FRAME_HEIGHT) >
      kMaxImagePixels) {
    Fail(kBadInput, "{}: its frames are past the limit of {} megapixels", path.string(),
         kMaxImagePixels / 1'000'000);
  }
  const double interval = 1 / std::max(1.0, capture.get(cv::CAP_PROP_FPS));
  const double length = capture.get(cv::CAP_PROP_FRAME_COUNT) * interval;
  const auto time = [&](double last) {
    // OpenCV gives the last few frames of a file the time 0.
    const double stamp = capture.get(cv::CAP_PROP_POS_MSEC) / 1000;
    return stamp > last ? stamp : last + interval;
  };
  const Frame last = Play(capture, rate, time, visit);
  if (last.index == 0) Fail(kBadInput, "{}: not a video that can be decoded", path.string());
  // The length is an estimate in some containers, and covers the sound too.
  if (last.t + interval < 0.9 * length - 0.5) {
    Fail(kBadInput, "{}: the video is cut short, at {:.1f} s of {:.1f} s", path.string(), last.t,
         length);
  }
  return last.index;
}

void ReadCamera(int number, double rate, const FrameVisitor& visit) {
  cv::VideoCapture capture(number);
  if (!capture.isOpened()) Fail(kNotFound, "camera {} is missing, busy or not permitted", number);
  // Frames that wait behind a slow detector would be out of date.
  capture.set(cv::CAP_PROP_BUFFERSIZE, 1);
  const auto time = [start = std::chrono::steady_clock::now()](double /*last*/) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  Play(capture, rate, time, visit);
  Fail(kSystem, "camera {} stopped sending frames", number);
}

}  // namespace placegraph::vision
