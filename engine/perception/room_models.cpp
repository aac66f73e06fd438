#include "engine/perception/room_models.hpp"

#include <algorithm>
#include <cmath>

#include "engine/image/boxes.hpp"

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

RoomModels::RoomModels(const Runtime& runtime, ModelLoader& loader, double min_score,
                       bool needs_small_views) {
  using enum LookModel::Size;
  loader.Open(hub::kLook, [&](const Session& session) { look_.emplace(session, kLarge); });
  if (needs_small_views || !look_)
    small_look_.emplace(runtime.Builtin(embedded::SmallLookModel()), kSmall);
  loader.Open(hub::kObjects, [&](const Session& session) {
    const detection::ExportFacts facts = detection::FactsOf(session);
    objects_ = {session, facts, detection::LabelsOf(session, facts),
                std::max<double>(session.Number("min_score"), min_score), DetrSize};
  });
}

Appearance RoomModels::RunSmall(const cv::Mat& frame) const {
  Appearance seen = small_look_ ? small_look_->Run(frame) : Appearance();
  if (look_) seen.looks.clear();
  return seen;
}

RoomEvidence RoomModels::RunLarge(const cv::Mat& frame) const {
  Appearance seen = look_ ? look_->Run(frame) : Appearance();
  const bool shows_scene = !(look_ ? seen : RunSmall(frame)).looks.empty();
  RoomEvidence evidence = {.looks = std::move(seen.looks), .views = std::move(seen.views)};
  // In a blurred frame or a close-up, detections are false or say nothing of the room.
  if (objects_ && shows_scene) evidence.detections = objects_->Detect(frame);
  return evidence;
}

cv::Mat WithoutSigns(const cv::Mat& frame, std::span<const Sign> signs) {
  cv::Mat plain = frame.clone();
  for (const Sign& sign : signs) {
    // A box ends at the baseline and at the top of the capitals.
    const int margin = std::min(sign.box.width, sign.box.height) / 4 + 1;
    const cv::Rect box = ToRect(sign.box) - cv::Point(margin, margin) + cv::Size(2, 2) * margin;
    cv::Mat part = plain(box & cv::Rect({}, frame.size()));
    part = cv::mean(part);
  }
  return plain;
}

RoomEvidence WithSmall(RoomEvidence large, const Appearance& small) {
  if (large.looks.empty()) large.looks = small.looks;
  large.views.insert(large.views.end(), small.views.begin(), small.views.end());
  return large;
}

}  // namespace placegraph
