#include "engine/perception/room_models.hpp"

#include <algorithm>
#include <cmath>

#include "engine/runtime/hub/model_folder.hpp"

namespace placegraph {
namespace embedded {
std::string_view DetrGraph();
std::string_view LookGraph();
std::string_view SmallLookModel();
}  // namespace embedded

namespace {

// Somebody is waiting for an answer.
constexpr long kPatienceSeconds = 10;
// DETR scores its false alarms far higher than other detectors do. See data/recipes/look.
constexpr double kLeastDetrScore = 0.8;

// A quarter of the pixels that DETR was trained on, which finds a room's large objects as well.
cv::Size DetrSize(cv::Size frame) {
  constexpr double kPixels = 512 * 384, kMostOblong = 2.5;
  const double aspect = std::clamp(frame.aspectRatio(), 1 / kMostOblong, kMostOblong);
  const auto side = [](double squared) { return 32 * cvRound(std::sqrt(squared) / 32); };
  return {side(kPixels * aspect), side(kPixels / aspect)};
}

}  // namespace

RoomModels::RoomModels(const ImageEngineOptions& options)
    : small_look_(Session::Builtin(embedded::SmallLookModel())) {
  if (options.fast) return;
  std::vector<hub::ModelFile> wanted = {hub::kDinov2};
  if (options.find_objects && !options.detector) wanted.push_back(hub::kDetr);
  hub::ModelFolder folder(options.models, wanted, kPatienceSeconds);
  const auto open = [&](const hub::ModelFile& model, std::string_view graph,
                        const char* loss) -> std::optional<Session> {
    try {
      std::string weights = folder.Load(model);
      return Session::WithWeights(graph, std::string(model.file), weights);
    } catch (const Error& error) {
      missing_.push_back({std::string(model.name), error.what(), loss});
      return std::nullopt;
    }
  };
  if (const auto session = open(hub::kDinov2, embedded::LookGraph(), "rooms are told less surely"))
    look_.emplace(*session);
  if (wanted.size() == 1) return;
  if (const auto session = open(hub::kDetr, embedded::DetrGraph(), "no objects are found")) {
    objects_ = {*session,
                {detection::Family::kDetr},
                ReadLabels("coco91"),
                std::max(kLeastDetrScore, options.min_score),
                DetrSize};
  }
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
