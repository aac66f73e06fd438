#include "engine/api/open.hpp"

#include <fmt/ranges.h>

#include "engine/speech/locale.hpp"
#include "graph/base/fail.hpp"
#include "graph/names/alias_file.hpp"
#include "graph/names/labels.hpp"
#include "query/model/sensor.hpp"

namespace placegraph {
namespace embedded {
std::string_view BuiltinPack();
}  // namespace embedded

namespace {

std::vector<std::string> ReadSensorFile(const std::string& file, const Pack& pack) {
  if (!std::filesystem::exists(file)) {
    Fail(kNotFound, "no sensor \"{}\"; use {} or a file of labels", file,
         fmt::join(pack.sensors, ", "));
  }
  return ReadLabelNames(file);
}

}  // namespace

std::string PackOrigin(const std::filesystem::path& graph) {
  return graph.empty() ? "the built-in graph" : graph.string();
}

std::string PackBytes(const std::filesystem::path& graph) {
  return graph.empty() ? std::string(embedded::BuiltinPack()) : ReadPackFile(graph);
}

Pack OpenPack(const std::filesystem::path& graph) {
  if (graph.empty()) return DecodePack(embedded::BuiltinPack(), PackOrigin(graph));
  return DecodePack(ReadPackFile(graph), PackOrigin(graph));
}

Engine OpenEngine(Pack pack, const EngineOptions& options) {
  ClassifierOptions settings = {options.method, options.sensor, options.sensor_labels,
                                options.scenes};
  if (!options.sensor.empty() && FindSensor(pack.sensors, options.sensor) == kNoSensor &&
      FindSensor(PresetSensors(), options.sensor) == kNoSensor) {
    settings.sensor.clear();
    settings.labels = ReadSensorFile(options.sensor, pack);
  }
  settings.building = options.building;
  settings.aliases = ReadAliasFiles(options.aliases);
  try {
    return EngineInternals::Make(std::move(pack), settings, options.map,
                                 Locale::Of(options.language).code());
  } catch (const Error& error) {
    if (error.kind() != kDamaged) throw;
    Fail(kDamaged, "{}: cannot read the model: {}", PackOrigin(options.graph), error.what());
  }
}

}  // namespace placegraph
