#include "engine/open.hpp"

#include "graph/fail.hpp"
#include "graph/files.hpp"
#include "graph/text.hpp"
#include "query/classifier.hpp"
#include "query/sensor.hpp"

namespace placegraph {
namespace {

std::string Origin(const std::filesystem::path& graph) {
  return graph.empty() ? "the built-in graph" : graph.string();
}

std::vector<std::string> ReadLabels(const std::string& file) {
  if (!std::filesystem::exists(file)) {
    Fail(kNotFound, "no sensor \"{}\"; use coco, coco-panoptic, ade150 or a file of labels", file);
  }
  const std::string text = ReadFile(file, size_t{4} << 20);
  if (!IsUtf8(text)) Fail(kBadInput, "{}: save the list of labels as UTF-8", file);
  const std::vector<std::string_view> lines = Split(text, '\n');
  if (lines.empty()) Fail(kBadInput, "{}: the list of labels is empty", file);
  return {lines.begin(), lines.end()};
}

}  // namespace

std::string PackBytes(const std::filesystem::path& graph) {
  if (graph.empty()) Fail(kBadOption, "name a graph with --graph");
  return ReadPackFile(graph);
}

Pack OpenPack(const std::filesystem::path& graph) {
  return DecodePack(PackBytes(graph), Origin(graph));
}

Engine OpenEngine(Pack pack, const EngineOptions& options) {
  ClassifierOptions settings = {options.method, options.sensor, options.sensor_labels,
                                options.scenes};
  if (!options.sensor.empty() && !PresetContext(options.sensor)) {
    settings.sensor.clear();
    settings.labels = ReadLabels(options.sensor);
  }
  if (!options.aliases.empty()) settings.aliases = ReadAliasFile(options.aliases);
  try {
    return Engine(std::make_shared<const Classifier>(std::move(pack), settings));
  } catch (const Error& error) {
    if (error.kind() != kDamaged) throw;
    Fail(kDamaged, "{}: cannot read the model: {}", Origin(options.graph), error.what());
  }
}

}  // namespace placegraph
