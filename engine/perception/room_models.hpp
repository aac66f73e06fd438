#pragma once

#include <optional>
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
};

// A small scene classifier that is compiled in, and the large models that are available. Threads
// may share them. Frames are 8-bit BGR.
class RoomModels {
 public:
  RoomModels(const Runtime& runtime, ModelLoader& loader, double min_score);
  RoomModels(const RoomModels&) = delete;
  RoomModels& operator=(const RoomModels&) = delete;

  bool has_large() const { return look_ || objects_; }
  bool finds_objects() const { return objects_.has_value(); }

  // A few milliseconds.
  std::vector<Look> RunFast(const cv::Mat& frame) const { return small_look_.Classify(frame); }

  std::vector<float> Embed(const cv::Mat& frame) const { return small_look_.Embed(frame); }

  // By the best models that there are, which may take half a second.
  RoomEvidence RunFull(const cv::Mat& frame) const;

 private:
  LookModel small_look_;
  std::optional<LookModel> look_;
  std::optional<detection::ObjectModel> objects_;
};

}  // namespace placegraph
