#pragma once

#include <functional>
#include <future>
#include <optional>
#include <span>

#include "engine/perception/room_models.hpp"

namespace placegraph {

// Runs the slow models in the background at a limited rate, and lets their last result fade.
class ModelScheduler {
 public:
  struct Models {
    std::function<Appearance(const cv::Mat&)> run_fast;
    std::function<RoomEvidence(const cv::Mat&)> run_full;  // Empty if there are no slow models.
  };

  // Unless live, a full run's result is used after a fixed delay, so that answers are
  // deterministic.
  enum class Mode { kOneThread, kTwoThreads, kLive };

  ModelScheduler(Models models, Mode mode) : models_(std::move(models)), mode_(mode) {}

  // `seconds` have passed since the last frame. Looks and scores fade as they grow stale. A full
  // run starts only on a frame whose `signs` were read, since it must not see them.
  RoomEvidence Update(const cv::Mat& frame, double seconds,
                      std::optional<std::span<const Sign>> signs = std::span<const Sign>());

 private:
  // A frame that a model was run on.
  struct Sample {
    cv::Mat thumbnail;
    double age = 0;
    double seconds_changed = 0;  // The part of `age` in which the image has differed from it.

    void Age(const cv::Mat& now, double seconds);
  };

  bool IsFullRunDue(const Sample& last) const;
  RoomEvidence Faded() const;

  Models models_;
  Mode mode_;
  std::optional<Sample> fast_frame_, full_frame_, running_frame_;
  Appearance fast_;
  RoomEvidence full_;
  std::future<RoomEvidence> running_;
};

}  // namespace placegraph
