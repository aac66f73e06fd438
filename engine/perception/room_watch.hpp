#pragma once

#include <functional>
#include <future>
#include <optional>

#include "engine/perception/room_models.hpp"

namespace placegraph {

// Runs the slow models over a stream only as often as they can and need to be run, beside the
// caller's thread, and blends what they last said with a glance at each frame.
class RoomWatch {
 public:
  struct Eyes {
    std::function<std::vector<Look>(const cv::Mat&)> glance;
    std::function<RoomSight(const cv::Mat&)> study;  // Empty if there are no slow models.
  };

  // Unless `is_live`, a study is taken in at a fixed time after its frame, and waited for if need
  // be, so that the same frames always give the same answers.
  RoomWatch(Eyes eyes, bool is_live) : eyes_(std::move(eyes)), is_live_(is_live) {}

  // `seconds` have passed since the last frame. The detections' scores fade as they grow stale.
  RoomSight Update(const cv::Mat& frame, double seconds);

 private:
  // A frame that was looked at.
  struct Moment {
    cv::Mat thumbnail;
    double age = 0;
    double seconds_changed = 0;  // Those of its age in which the view has been another.

    void Pass(const cv::Mat& now, double seconds);
  };

  bool IsStudyDue(const Moment& last) const;
  RoomSight Blend() const;

  Eyes eyes_;
  bool is_live_;
  std::optional<Moment> glanced_, studied_, studying_;
  std::vector<Look> glance_;
  RoomSight study_;
  std::future<RoomSight> next_study_;
};

}  // namespace placegraph
