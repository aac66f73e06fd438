#include "placegraph/detector.hpp"

#include <unistd.h>

#include <algorithm>

#include "engine/image/image.hpp"
#include "engine/perception/objects/object_model.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"

namespace placegraph {
namespace {

// As each was trained.
cv::Size TrainingSize(detection::Family family, cv::Size frame) {
  if (family != detection::Family::kDetr) return {640, 640};
  const auto [shorter, longer] = std::minmax(frame.width, frame.height);
  const double gain = std::min(800.0 / shorter, 1333.0 / longer);
  return {std::max(1, cvRound(frame.width * gain)), std::max(1, cvRound(frame.height * gain))};
}

}  // namespace

struct Detector::State {
  std::filesystem::path path;
  detection::ObjectModel model;
};

Detector::Detector(const DetectorOptions& options) {
  CheckMinScore(options.min_score);
  const Runtime runtime(options.runtime);
  if (access(options.model.c_str(), R_OK) != 0) FailWithErrno(options.model);
  const LabelTable given = options.labels.empty() ? LabelTable() : ReadLabels(options.labels);
  try {
    const Session session = runtime.FromFile(options.model);
    const detection::ExportFacts facts = detection::FactsOf(session);
    state_ = std::make_shared<const State>(
        State{options.model,
              {session, facts, given.names.empty() ? detection::LabelsOf(session, facts) : given,
               options.min_score,
               [facts](cv::Size frame) { return TrainingSize(facts.family, frame); }}});
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}", options.model.string(), error.what());
  }
}

std::vector<Detection> Detector::Detect(const ImageView& frame) const {
  const cv::Mat pixels = ToMat(frame);
  try {
    return state_->model.Detect(pixels);
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}{}", state_->path.string(), error.what(),
         error.kind() == kBadInput ? fmt::format(" ({}; see `labels`)", state_->model.labels.origin)
                                   : "");
  }
}

EngineOptions Detector::AsSensor(EngineOptions options) const {
  if (!options.sensor.empty() || !options.sensor_labels.empty()) return options;
  std::vector<std::string> names = state_->model.labels.Names();
  if (std::ranges::equal(names, ReadLabels("coco80").Names(), {}, SpellingKey, SpellingKey)) {
    options.sensor = "coco";
  } else {
    options.sensor_labels = std::move(names);
  }
  return options;
}

}  // namespace placegraph
