#include "placegraph/detector.hpp"

#include <unistd.h>

#include <algorithm>

#include "engine/signs/image.hpp"
#include "engine/vision/layouts.hpp"
#include "engine/vision/model_input.hpp"
#include "engine/vision/onnx_model.hpp"
#include "graph/fail.hpp"
#include "graph/files.hpp"
#include "graph/labels.hpp"
#include "graph/text.hpp"
#include "graph/yaml.hpp"

namespace placegraph {
namespace {

// Ultralytics stores its names as a Python dict, which is also YAML.
LabelTable StoredLabels(const vision::OnnxModel& model) try {
  LabelTable table = {.origin = "the model's own names"};
  for (const Yaml& item : ParseYaml(model.Metadata("names")).items) {
    table.names[ParseClassId(item.key).value_or(table.size())] = item.text;
  }
  return table;
} catch (const YamlError&) {
  Fail(kBadInput, "the names stored in it cannot be read; give them with --labels");
}

// The count of classes tells COCO's two numberings apart. End-to-end outputs do not show it.
LabelTable CocoLabels(const vision::OnnxModel& model, bool detr) {
  const vision::Shape first = model.OutputShapes().front();
  if (!detr && first.size() == 3 && first[2] == 6) {
    Fail(kBadInput, "its classes are numbers; name them with --labels coco80, coco91 or a file");
  }
  return ReadLabels(detr ? "coco91" : "coco80");
}

}  // namespace

struct Detector::State {
  DetectorOptions options;
  std::unique_ptr<const vision::OnnxModel> model;
  bool detr = false;
  LabelTable labels;
};

Detector::Detector(const DetectorOptions& options) {
  if (!(options.min_score >= 0 && options.min_score <= 1)) {
    Fail(kBadOption, "the least score must be from 0 to 1");
  }
  if (access(options.model.c_str(), R_OK) != 0) FailWithErrno(options.model);
  State state = {options};
  if (!options.labels.empty()) state.labels = ReadLabels(options.labels);
  try {
    state.model = vision::OpenOnnxModel(options.model);
    state.detr = vision::IsDetr(state.model->OutputShapes());
    if (state.labels.names.empty()) state.labels = StoredLabels(*state.model);
    if (state.labels.names.empty()) state.labels = CocoLabels(*state.model, state.detr);
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}", options.model.string(), error.what());
  }
  state_ = std::make_shared<const State>(std::move(state));
}

std::vector<Detection> Detector::Detect(const ImageView& frame) const {
  const auto& [options, model, detr, labels] = *state_;
  const auto prepare = detr ? vision::ModelInput::ForDetr : vision::ModelInput::ForYolo;
  const vision::ModelInput input = prepare(signs::ToMat(frame), model->InputShape());
  std::vector<Detection> detections;
  try {
    for (const vision::Hit& hit :
         vision::Decode(model->Run(input.blob()), static_cast<int>(labels.size()), input.size(),
                        options.min_score)) {
      // DETR has outputs for the ids that COCO skips.
      const std::string_view name = labels.Find(hit.id);
      if (!name.empty())
        detections.push_back({std::string(name), hit.score, input.InFrame(hit.box)});
    }
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}{}", options.model.string(), error.what(),
         error.kind() == kBadInput ? fmt::format(" ({}; see --labels)", labels.origin) : "");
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
