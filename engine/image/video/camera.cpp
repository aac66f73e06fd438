#include <chrono>
#include <opencv2/videoio.hpp>

#include "engine/image/image.hpp"
#include "engine/image/video/newest.hpp"
#include "engine/image/video/rate_limit.hpp"
#include "graph/base/fail.hpp"
#include "placegraph/video.hpp"

namespace placegraph {
namespace {

using namespace video;

class Camera : public VideoSource {
 public:
  Camera(int number, double rate) : number_(number), capture_(number), limit_(rate) {
    if (!capture_.isOpened())
      Fail(kNotFound, "camera {} is missing, busy or not permitted", number);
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
    Fail(kSystem, "camera {} stopped sending frames", number_);
  }

 private:
  int number_;
  cv::VideoCapture capture_;
  RateLimit limit_;
  size_t grabbed_ = 0;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace

std::unique_ptr<VideoSource> OpenCamera(int number, double rate) {
  return OnlyNewest(std::make_unique<Camera>(number, rate));
}

}  // namespace placegraph
