#include <chrono>
#include <opencv2/videoio.hpp>

#include "engine/image/image.hpp"
#include "engine/image/video/newest.hpp"
#include "engine/image/video/rate_limit.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "placegraph/video.hpp"

namespace placegraph {
namespace {

using namespace video;

class Camera : public VideoSource {
 public:
  template <typename... Source>
  Camera(std::string name, double rate, const Source&... source)
      : name_(std::move(name)), capture_(source...), limit_(rate) {
    if (!capture_.isOpened()) Fail(kNotFound, "camera {} is missing, busy or not permitted", name_);
  }

  std::optional<VideoFrame> Next() override {
    while (capture_.grab()) {
      const auto now = std::chrono::steady_clock::now();
      if (grabbed_ == 0) start_ = now;
      VideoFrame frame = {.index = grabbed_++,
                          .t = std::chrono::duration<double>(now - start_).count()};
      if (!limit_.Accepts(frame.t)) continue;
      cv::Mat pixels;
      if (!capture_.retrieve(pixels)) break;
      frame.image = ToImage(pixels);
      return frame;
    }
    Fail(kSystem, "camera {} stopped sending frames", name_);
  }

 private:
  std::string name_;
  cv::VideoCapture capture_;
  RateLimit limit_;
  size_t grabbed_ = 0;
  std::chrono::steady_clock::time_point start_;
};

bool IsRtsp(std::string_view address) {
  const size_t end = address.find("://");
  return end != std::string_view::npos &&
         IsOneOf(SpellingKey(address.substr(0, end)), "rtsp rtsps");
}

}  // namespace

std::unique_ptr<VideoSource> OpenCamera(int number, double rate) {
  return OnlyNewest(std::make_unique<Camera>(std::to_string(number), rate, number));
}

bool IsCameraAddress(const std::string& address) {
  std::error_code absent;
  return IsRtsp(address) ||
         (std::filesystem::is_character_file(address, absent) &&
          std::filesystem::canonical(address, absent).filename().string().starts_with("video"));
}

std::string CameraName(const std::string& address) {
  if (!IsRtsp(address)) return address;
  const size_t start = address.find("://") + 3, at = address.rfind('@');
  const std::string rest = address.substr(at == std::string::npos ? start : at + 1);
  return address.substr(0, start) + rest.substr(0, rest.find_first_of("/?#"));
}

std::unique_ptr<VideoSource> OpenCameraAt(const std::string& address, double rate) {
  constexpr int kPatienceMilliseconds = 5000;
  if (!IsCameraAddress(address))
    Fail(kNotFound, "a camera is an RTSP address, or a device such as /dev/video0");
  if (!IsRtsp(address))
    return OnlyNewest(std::make_unique<Camera>(address, rate, address, cv::CAP_V4L2));
  const std::vector<int> options = {cv::CAP_PROP_OPEN_TIMEOUT_MSEC, kPatienceMilliseconds,
                                    cv::CAP_PROP_READ_TIMEOUT_MSEC, kPatienceMilliseconds};
  return OnlyNewest(
      std::make_unique<Camera>(CameraName(address), rate, address, cv::CAP_FFMPEG, options));
}

}  // namespace placegraph
