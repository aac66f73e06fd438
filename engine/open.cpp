#include "engine/open.hpp"

#include "graph/alias_file.hpp"
#include "graph/fail.hpp"
#include "graph/labels.hpp"
#include "query/classifier.hpp"
#include "query/sensor.hpp"

namespace placegraph {
namespace embedded {
std::string_view BuiltinPack();
}  // namespace embedded

namespace {

std::string Origin(const std::filesystem::path& graph) {
  return graph.empty() ? "the built-in graph" : graph.string();
}

std::vector<std::string> ReadSensorFile(const std::string& file) {
  if (!std::filesystem::exists(file)) {
    Fail(kNotFound, "no sensor \"{}\"; use coco, coco-panoptic, ade150 or a file of labels", file);
  }
  return ReadLabelNames(file);
}

}  // namespace

std::string PackBytes(const std::filesystem::path& graph) {
  return graph.empty() ? std::string(embedded::BuiltinPack()) : ReadPackFile(graph);
}

Pack OpenPack(const std::filesystem::path& graph) {
  if (graph.empty()) return DecodePack(embedded::BuiltinPack(), Origin(graph));
  return DecodePack(ReadPackFile(graph), Origin(graph));
}

Engine OpenEngine(Pack pack, const EngineOptions& options) {
  ClassifierOptions settings = {options.method, options.sensor, options.sensor_labels,
                                options.scenes};
  if (!options.sensor.empty() && !PresetContext(options.sensor)) {
    settings.sensor.clear();
    settings.labels = ReadSensorFile(options.sensor);
  }
  settings.aliases = ReadAliasFiles(options.aliases);
  try {
    return Engine(std::make_shared<const Classifier>(std::move(pack), settings));
  } catch (const Error& error) {
    if (error.kind() != kDamaged) throw;
    Fail(kDamaged, "{}: cannot read the model: {}", Origin(options.graph), error.what());
  }
}

}  // namespace placegraph
