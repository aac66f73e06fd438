#include "engine/perception/model_scheduler.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "engine/image/image.hpp"

namespace placegraph {
namespace {

// All are in seconds. Frames that are closer together than this show the same room.
constexpr double kFastPeriod = 0.1;
// A full run takes a third of a second of one core, and the signs take most of another.
constexpr double kFullPeriod = 0.6;
constexpr double kFullDelay = 0.4;
// An image that seems unchanged still gets a full run this often.
constexpr double kStillPeriod = 10;
// At walking speed, the room changes within a few seconds.
constexpr double kHalfLifeSeconds = 2;
// Views cannot fade, so they are dropped when the next should have come.
constexpr double kMaxViewSeconds = 1.5;
// The mean grey difference, out of 255, at which two thumbnails count as different.
constexpr double kMinChange = 4;
constexpr double kRounding = 1e-3;

cv::Mat Thumbnail(const cv::Mat& frame) {
  cv::Mat sampled, grey;
  cv::resize(frame, sampled, {128, 96}, 0, 0, cv::INTER_NEAREST);
  cv::cvtColor(sampled, grey, cv::COLOR_BGR2GRAY);
  return Resize(grey, {32, 24});
}

}  // namespace

void ModelScheduler::Sample::Age(const cv::Mat& now, double seconds) {
  age += seconds;
  if (cv::norm(now, thumbnail, cv::NORM_L1) > kMinChange * static_cast<double>(now.total())) {
    seconds_changed += seconds;
  }
}

bool ModelScheduler::IsFullRunDue(const Sample& last) const {
  return last.age + kRounding >= (last.seconds_changed > 0 ? kFullPeriod : kStillPeriod);
}

RoomEvidence ModelScheduler::Update(const cv::Mat& frame, double seconds,
                                    std::optional<std::span<const Sign>> signs) {
  const cv::Mat thumbnail = Thumbnail(frame);
  for (std::optional<Sample>* sample : {&fast_frame_, &full_frame_, &running_frame_}) {
    if (*sample) (*sample)->Age(thumbnail, seconds);
  }
  if (!fast_frame_ || fast_frame_->age + kRounding >= kFastPeriod) {
    fast_ = models_.run_fast(frame);
    fast_frame_ = {thumbnail};
  }
  if (!models_.run_full) return WithSmall({}, fast_);

  const bool is_live = mode_ == Mode::kLive;
  const auto collect = [&] {
    full_frame_ = std::exchange(running_frame_, std::nullopt);
    full_ = running_.get();
  };
  if (running_frame_ &&
      (is_live ? running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready
               : running_frame_->age + kRounding >= kFullDelay)) {
    collect();
  }
  if (signs && !running_frame_ && (!full_frame_ || IsFullRunDue(*full_frame_))) {
    running_frame_ = {thumbnail};
    running_ = std::async(mode_ == Mode::kOneThread ? std::launch::deferred : std::launch::async,
                          models_.run_full, WithoutSigns(frame, *signs));
    // Widely spaced frames leave time to wait, and by the next frame the result would be stale.
    if (!is_live && (!full_frame_ || seconds >= kFullDelay)) collect();
  }
  return WithSmall(Faded(), fast_);
}

RoomEvidence ModelScheduler::Faded() const {
  if (!full_frame_) return {};
  RoomEvidence faded = full_;
  faded.detections_age = full_frame_->seconds_changed;
  const auto freshness = static_cast<float>(std::exp2(-faded.detections_age / kHalfLifeSeconds));
  for (Detection& found : faded.detections) found.score *= freshness;
  // Until then the look is the newest that there can be.
  const double overdue = std::max(0.0, faded.detections_age - kFullPeriod - kFullDelay);
  for (Look& look : faded.looks)
    look.probability *= static_cast<float>(std::exp2(-overdue / kHalfLifeSeconds));
  for (View& view : faded.views) view.age = faded.detections_age;
  if (faded.detections_age > kMaxViewSeconds) faded.views.clear();
  return faded;
}

}  // namespace placegraph
