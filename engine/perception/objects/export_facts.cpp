// The keys are those that ultralytics/engine/exporter.py (8.4) and rfdetr/export (1.13) write.
#include "engine/perception/objects/export_facts.hpp"

#include <algorithm>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/base/yaml.hpp"

namespace placegraph::detection {
namespace {

// Python's dicts and JSON are both YAML.
Yaml Stored(const Session& model, const char* key) try {
  return ParseYaml(model.Metadata(key));
} catch (const YamlError&) {
  Fail(kBadInput, "its metadata \"{}\" cannot be read", key);
}

bool HasTwoTables(const std::vector<Shape>& outputs) {
  return outputs.size() >= 2 && outputs[0].size() == 3 && outputs[1].size() == 3 &&
         outputs[0][1] == outputs[1][1];
}

}  // namespace

ExportFacts FactsOf(const Session& model) {
  const std::string task = model.Metadata("task");
  if (!task.empty() && task != "detect" && task != "segment") {
    Fail(kBadInput, "its task is \"{}\"; give a model that detects or segments objects", task);
  }
  if (HasTwoTables(model.output_shapes())) {
    const auto has = [&](std::string_view name) {
      return std::ranges::count(model.output_names(), name) > 0;
    };
    const bool is_rf_detr =
        (has("dets") && has("labels")) || !model.Metadata("rfdetr_inference").empty();
    return {is_rf_detr ? Family::kRfDetr : Family::kDetr};
  }
  // Older exports name only the model, before the path of its training data.
  const std::string description = model.Metadata("description");
  const std::string name = SpellingKey(description.substr(0, description.find(" model")));
  const std::string head = model.Metadata("head");
  if (head.empty() ? name.find("rtdetr") != std::string::npos : head == "RTDETRDecoder")
    return {Family::kRtDetr};

  const std::string end_to_end = model.Metadata("end2end");
  if (end_to_end == "True" || model.Metadata("args").find("'nms': True") != std::string::npos) {
    return {Family::kYolo, true};
  }
  return {Family::kYolo, end_to_end.empty() ? std::nullopt : std::optional(false)};
}

LabelTable LabelsOf(const Session& model, const ExportFacts& facts) {
  LabelTable table = {.origin = "the model's own names"};
  const Yaml stored = Stored(model, facts.family == Family::kRfDetr ? "rfdetr_inference" : "names");
  const Yaml* names = facts.family == Family::kRfDetr ? stored.Find("class_id_to_name") : &stored;
  for (const Yaml& item : names ? names->items : std::vector<Yaml>()) {
    table.names[ParseClassId(item.key).value_or(table.size())] = item.text;
  }
  if (!table.names.empty()) return table;

  if (facts.family == Family::kDetr || facts.family == Family::kRfDetr) return ReadLabels("coco91");
  const Shape& first = model.output_shapes().front();
  if (facts.is_end_to_end == true || (first.size() == 3 && first[2] == 6)) {
    Fail(kBadInput, "its classes are numbers; name them with `labels=coco80`, coco91 or a file");
  }
  return ReadLabels("coco80");
}

}  // namespace placegraph::detection
