#include "engine/perception/room_watch.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "engine/image/image.hpp"

namespace placegraph {
namespace {

// Frames that are nearer than this show the same room.
constexpr double kGlanceSeconds = 0.1;
// A study takes about half a second of one core, and the signs take most of another.
constexpr double kStudySeconds = 1;
constexpr double kStudyDelaySeconds = 0.7;
// A view that seems unchanged is still studied this often.
constexpr double kLongestRestSeconds = 10;
// At a walk, a room is another after a few seconds.
constexpr double kHalfLifeSeconds = 2;
// The mean difference of grey, out of 255, at which two thumbnails are of different views.
constexpr double kLeastChange = 4;
constexpr double kRounding = 1e-3;

cv::Mat Thumbnail(const cv::Mat& frame) {
  cv::Mat sampled, grey;
  cv::resize(frame, sampled, {128, 96}, 0, 0, cv::INTER_NEAREST);
  cv::cvtColor(sampled, grey, cv::COLOR_BGR2GRAY);
  return Resize(grey, {32, 24});
}

}  // namespace

void RoomWatch::Moment::Pass(const cv::Mat& now, double seconds) {
  age += seconds;
  if (cv::norm(now, thumbnail, cv::NORM_L1) > kLeastChange * static_cast<double>(now.total())) {
    seconds_changed += seconds;
  }
}

bool RoomWatch::IsStudyDue(const Moment& last) const {
  return last.age + kRounding >= (last.seconds_changed > 0 ? kStudySeconds : kLongestRestSeconds);
}

RoomSight RoomWatch::Update(const cv::Mat& frame, double seconds) {
  const cv::Mat thumbnail = Thumbnail(frame);
  for (std::optional<Moment>* moment : {&glanced_, &studied_, &studying_}) {
    if (*moment) (*moment)->Pass(thumbnail, seconds);
  }
  if (!glanced_ || glanced_->age + kRounding >= kGlanceSeconds) {
    glance_ = eyes_.glance(frame);
    glanced_ = {thumbnail};
  }
  if (!eyes_.study) return {glance_};

  const auto take_in = [&] {
    studied_ = std::exchange(studying_, std::nullopt);
    study_ = next_study_.get();
  };
  if (studying_ &&
      (is_live_ ? next_study_.wait_for(std::chrono::seconds(0)) == std::future_status::ready
                : studying_->age + kRounding >= kStudyDelaySeconds)) {
    take_in();
  }
  if (!studying_ && (!studied_ || IsStudyDue(*studied_))) {
    studying_ = {thumbnail};
    next_study_ = std::async(std::launch::async, eyes_.study, frame.clone());
    // Between frames that are far apart there is time for it, and by the next it would be stale.
    if (!is_live_ && (!studied_ || seconds >= kStudyDelaySeconds)) take_in();
  }
  return Blend();
}

RoomSight RoomWatch::Blend() const {
  // Whatever was studied, a view that now shows nothing says nothing.
  if (!studied_ || (glance_.empty() && studied_->seconds_changed > 0)) return {glance_};
  const auto freshness =
      static_cast<float>(std::exp2(-studied_->seconds_changed / kHalfLifeSeconds));
  std::map<std::string, float> chances;
  for (const Look& look : study_.looks) chances[look.scene] += freshness * look.probability;
  for (const Look& look : glance_) {
    if (freshness < 1) chances[look.scene] += (1 - freshness) * look.probability;
  }
  RoomSight sight = {{}, study_.detections, studied_->seconds_changed};
  for (const auto& [scene, chance] : chances) sight.looks.push_back({scene, chance});
  std::ranges::stable_sort(sight.looks, std::greater(), &Look::probability);
  for (Detection& found : sight.detections) found.score *= freshness;
  return sight;
}

}  // namespace placegraph
