#include "placegraph/detector.hpp"

#include <unistd.h>

#include <algorithm>

#include "engine/image/image.hpp"
#include "engine/perception/objects/layouts.hpp"
#include "engine/perception/objects/model_input.hpp"
#include "engine/runtime/session.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/text.hpp"
#include "graph/base/yaml.hpp"
#include "graph/names/labels.hpp"

namespace placegraph {
namespace {

// Ultralytics stores its names as a Python dict, which is also YAML.
LabelTable StoredLabels(const Session& model) try {
  LabelTable table = {.origin = "the model's own names"};
  for (const Yaml& item : ParseYaml(model.Metadata("names")).items) {
    table.names[ParseClassId(item.key).value_or(table.size())] = item.text;
  }
  return table;
} catch (const YamlError&) {
  Fail(kBadInput, "the names stored in it cannot be read; give them with `labels`");
}

// The count of classes tells COCO's two numberings apart. End-to-end outputs do not show it.
LabelTable CocoLabels(const Session& model, bool detr) {
  const Shape first = model.output_shapes().front();
  if (!detr && first.size() == 3 && first[2] == 6) {
    Fail(kBadInput, "its classes are numbers; name them with `labels=coco80`, coco91 or a file");
  }
  return ReadLabels(detr ? "coco91" : "coco80");
}

}  // namespace

struct Detector::State {
  DetectorOptions options;
  Session model;
  bool detr = false;
  LabelTable labels;
};

Detector::Detector(const DetectorOptions& options) {
  if (!(options.min_score >= 0 && options.min_score <= 1)) {
    Fail(kBadOption, "the least score must be from 0 to 1");
  }
  if (access(options.model.c_str(), R_OK) != 0) FailWithErrno(options.model);
  const LabelTable given = options.labels.empty() ? LabelTable() : ReadLabels(options.labels);
  try {
    State state = {options, Session::FromFile(options.model), false, given};
    state.detr = detection::IsDetr(state.model.output_shapes());
    if (state.labels.names.empty()) state.labels = StoredLabels(state.model);
    if (state.labels.names.empty()) state.labels = CocoLabels(state.model, state.detr);
    state_ = std::make_shared<const State>(std::move(state));
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}", options.model.string(), error.what());
  }
}

std::vector<Detection> Detector::Detect(const ImageView& frame) const {
  const auto& [options, model, detr, labels] = *state_;
  const auto prepare = detr ? detection::ModelInput::ForDetr : detection::ModelInput::ForYolo;
  const detection::ModelInput input = prepare(ToMat(frame), model.input_shape());
  std::vector<Detection> detections;
  try {
    for (const detection::Hit& hit :
         detection::Decode(model.Run(input.blob()), static_cast<int>(labels.size()), input.size(),
                           options.min_score)) {
      // DETR has outputs for the ids that COCO skips.
      const std::string_view name = labels.Find(hit.id);
      if (!name.empty())
        detections.push_back({std::string(name), hit.score, input.InFrame(hit.box)});
    }
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}{}", options.model.string(), error.what(),
         error.kind() == kBadInput ? fmt::format(" ({}; see `labels`)", labels.origin) : "");
  }
  return detections;
}

EngineOptions Detector::AsSensor(EngineOptions options) const {
  if (!options.sensor.empty() || !options.sensor_labels.empty()) return options;
  std::vector<std::string> names = state_->labels.Names();
  if (std::ranges::equal(names, ReadLabels("coco80").Names(), {}, SpellingKey, SpellingKey)) {
    options.sensor = "coco";
  } else {
    options.sensor_labels = std::move(names);
  }
  return options;
}

}  // namespace placegraph
