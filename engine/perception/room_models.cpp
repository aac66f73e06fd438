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
  constexpr double kPixels = 512 * 384, kMaxAspect = 2.5;
  const double aspect = std::clamp(frame.aspectRatio(), 1 / kMaxAspect, kMaxAspect);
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
  RoomEvidence evidence = {look_ ? look_->Classify(frame) : RunFast(frame)};
  // In a blurred frame or a close-up, detections are false or say nothing of the room.
  if (objects_ && !evidence.looks.empty()) evidence.detections = objects_->Detect(frame);
  return evidence;
}

}  // namespace placegraph
