#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "placegraph/placegraph.hpp"
#include "placegraph/signs.hpp"

// Every call here fails by throwing placegraph::Error. None prints or exits, and none keeps a
// reference to its arguments.
namespace placegraph {

struct DetectorOptions {
  std::filesystem::path model;  // ONNX, of YOLO, RT-DETR, RF-DETR or DETR.
  // "coco80", "coco91" or a file of names. If empty, the names stored in the model, or else COCO's
  // if it has as many classes.
  std::string labels;
  double min_score = 0.25;
  RuntimeOptions runtime;
};

struct Detection {
  std::string name;
  double score = 0;
  Box box;
};

// Runs your own object detector on ONNX Runtime. Any number of threads may use one, and copies
// share their model.
class Detector {
 public:
  // Throws kNotFound for a missing file, kDamaged for a model that it cannot load, and kBadInput
  // for one with unsupported inputs or outputs.
  explicit Detector(const DetectorOptions& options);

  // The objects in the frame, by falling score. Throws kBadInput for a bad ImageView, or for
  // outputs that do not fit the labels.
  std::vector<Detection> Detect(const ImageView& frame) const;

  // Sets this detector's labels as the sensor, unless `options` has one already.
  EngineOptions AsSensor(EngineOptions options = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

inline Object ToObject(const Detection& detection) {
  return {.name = detection.name, .score = static_cast<float>(detection.score)};
}

}  // namespace placegraph
