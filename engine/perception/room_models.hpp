#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/perception/look/look_model.hpp"
#include "engine/perception/model_loader.hpp"
#include "engine/perception/objects/object_model.hpp"
#include "placegraph/see.hpp"

namespace placegraph {

// The room models' output for one frame.
struct RoomEvidence {
  std::vector<Look> looks;
  std::vector<Detection> detections;
  double detections_age = 0;  // As in a Sight.
  std::vector<View> views;
};

// The large models that are available, and the small look where it is needed. Threads may share
// them. Frames are 8-bit BGR.
class RoomModels {
 public:
  // The small look stands in for a large one that is missing. Otherwise it runs only if
  // `needs_small_views`, and gives nothing else.
  RoomModels(const Runtime& runtime, ModelLoader& loader, double min_score, bool needs_small_views);

  bool has_large() const { return look_ || objects_; }
  bool has_large_look() const { return look_.has_value(); }
  bool has_small() const { return small_look_.has_value(); }
  bool finds_objects() const { return objects_.has_value(); }

  // A few milliseconds.
  Appearance RunSmall(const cv::Mat& frame) const;

  // A third of a second for each model.
  RoomEvidence RunLarge(const cv::Mat& frame) const;

 private:
  std::optional<LookModel> small_look_, look_;
  std::optional<detection::ObjectModel> objects_;
};

// A copy with the signs painted over, for RunLarge. The large look can read, and would take
// "Kitchen" beside an arrow for a kitchen.
cv::Mat WithoutSigns(const cv::Mat& frame, std::span<const Sign> signs);

// The small look's own are as fresh as the frame.
RoomEvidence WithSmall(RoomEvidence large, const Appearance& small);

}  // namespace placegraph
