#include "engine/perception/room_models.hpp"

#include <algorithm>
#include <cmath>

namespace placegraph {
namespace embedded {
std::string_view DetrGraph();
std::string_view LookGraph();
std::string_view SmallLookModel();
}  // namespace embedded

namespace {

// DETR scores its false alarms far higher than other detectors do. See data/recipes/look.
constexpr double kLeastDetrScore = 0.8;

// A quarter of the pixels that DETR was trained on, which finds a room's large objects as well.
cv::Size DetrSize(cv::Size frame) {
  constexpr double kPixels = 512 * 384, kMostOblong = 2.5;
  const double aspect = std::clamp(frame.aspectRatio(), 1 / kMostOblong, kMostOblong);
  const auto side = [](double squared) { return 32 * cvRound(std::sqrt(squared) / 32); };
  return {side(kPixels * aspect), side(kPixels / aspect)};
}

Session WithWeights(std::string_view graph, const hub::ModelFile& model, hub::ModelFolder& folder) {
  std::string weights = folder.Load(model);
  return Session::WithWeights(graph, std::string(model.file), weights);
}

}  // namespace

RoomModels::RoomModels(ModelLoader& loader, double min_score)
    : small_look_(Session::Builtin(embedded::SmallLookModel())) {
  loader.Open(hub::kDinov2, "rooms are told less surely", [&](hub::ModelFolder& folder) {
    look_.emplace(WithWeights(embedded::LookGraph(), hub::kDinov2, folder));
  });
  loader.Open(hub::kDetr, "no objects are found", [&](hub::ModelFolder& folder) {
    objects_ = {WithWeights(embedded::DetrGraph(), hub::kDetr, folder),
                {detection::Family::kDetr},
                ReadLabels("coco91"),
                std::max(kLeastDetrScore, min_score),
                DetrSize};
  });
}

RoomSight RoomModels::Study(const cv::Mat& frame) const {
  RoomSight sight = {look_ ? look_->Judge(frame, &small_look_) : Glance(frame)};
  // In a blur or a close-up a detector imagines things, and what it does find tells of no room.
  if (objects_ && !sight.looks.empty()) sight.detections = objects_->Detect(frame);
  return sight;
}

std::vector<std::string> RoomModels::Names() const {
  std::vector<std::string> names = {"builtin-look"};
  if (look_) names.emplace_back(hub::kDinov2.name);
  if (objects_) names.emplace_back(hub::kDetr.name);
  return names;
}

}  // namespace placegraph
