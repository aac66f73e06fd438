#pragma once

#include <optional>

#include "engine/runtime/session.hpp"
#include "graph/names/labels.hpp"

namespace placegraph::detection {

enum class Family {
  kYolo,    // A padded image in; boxes in its pixels.
  kRtDetr,  // Ultralytics': a stretched image in; one table, with boxes from 0 to 1.
  kDetr,    // Boxes, and logits for a softmax whose last class is "no object".
  kRfDetr,  // Boxes, and logits that each take a sigmoid.
};

// What the exporter's metadata says about a model.
struct ExportFacts {
  Family family = Family::kYolo;
  std::optional<bool> is_end_to_end;  // Whether a YOLO's rows are whole detections.
};

// Throws kBadInput for a model of another task.
ExportFacts FactsOf(const Session& model);

// The names that the exporter stored; or else COCO's, which Decode() refuses unless the model has
// as many classes. Throws kBadInput if the outputs would not show that.
LabelTable LabelsOf(const Session& model, const ExportFacts& facts);

}  // namespace placegraph::detection
