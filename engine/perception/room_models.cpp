#include "engine/perception/room_models.hpp"

#include <algorithm>
#include <cmath>

namespace placegraph {
namespace embedded {
std::string_view SmallLookModel();
}  // namespace embedded

namespace {

// A quarter of the pixels that DETR was trained on, which finds a room's large objects as well.
cv::Size DetrSize(cv::Size frame) {
  constexpr double kPixels = 512 * 384, kMostOblong = 2.5;
  const double aspect = std::clamp(frame.aspectRatio(), 1 / kMostOblong, kMostOblong);
  const auto side = [](double squared) { return 32 * cvRound(std::sqrt(squared) / 32); };
  return {side(kPixels * aspect), side(kPixels / aspect)};
}

}  // namespace

RoomModels::RoomModels(const Runtime& runtime, ModelLoader& loader, double min_score)
    : small_look_(runtime.Builtin(embedded::SmallLookModel())) {
  loader.Open(hub::kLook, [&](const Session& session) { look_.emplace(session, &small_look_); });
  loader.Open(hub::kObjects, [&](const Session& session) {
    const detection::ExportFacts facts = detection::FactsOf(session);
    objects_ = {session, facts, detection::LabelsOf(session, facts),
                std::max<double>(session.Number("min_score"), min_score), DetrSize};
  });
}

RoomEvidence RoomModels::RunFull(const cv::Mat& frame) const {
  RoomEvidence sight = {look_ ? look_->Classify(frame) : RunFast(frame)};
  // In a blur or a close-up a detector imagines things, and what it does find tells of no room.
  if (objects_ && !sight.looks.empty()) sight.detections = objects_->Detect(frame);
  return sight;
}

}  // namespace placegraph
