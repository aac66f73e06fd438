// Any bytes give a sound map or a placegraph::Error. FUZZ_TARGET is "osm", "pbf", "geojson", "rmf"
// or "zip"; or "gtfs" or "imdf", whose files stand one after another with a form feed between them.
#include <fstream>

#include "graph/base/text.hpp"
#include "graph/map/drawing.hpp"
#include "graph/map/map_file.hpp"
#include "placegraph/map.hpp"
#include "tests/fuzz/input.hpp"

namespace placegraph::fuzz {
namespace {

namespace fs = std::filesystem;

fs::path Written(std::string_view bytes) {
  static const fs::path kFolder =
      fs::temp_directory_path() / fmt::format("placegraph-fuzz-{}", getpid());
  fs::create_directory(kFolder);
  const std::string one = Target() == "rmf" ? "map.building.yaml" : fmt::format("map.{}", Target());
  const std::string_view names =
      Target() == "gtfs"   ? "stops.txt pathways.txt levels.txt feed_info.txt"
      : Target() == "imdf" ? "level.geojson unit.geojson opening.geojson relationship.geojson"
                           : std::string_view(one);
  for (const std::string_view name : Split(names, ' ')) {
    const size_t end = names == one ? bytes.size() : std::min(bytes.find('\f'), bytes.size());
    std::ofstream(kFolder / name) << bytes.substr(0, end);
    bytes.remove_prefix(std::min(end + 1, bytes.size()));
  }
  return names == one ? kFolder / one : kFolder;
}

void Import(std::string_view bytes) {
  static const Engine kEngine;
  const fs::path path = Written(bytes);
  Building map;
  MapEditor(map, kEngine).Import(path);
  const std::string stored = MapToJson(map);
  try {
    Building again = MapFromJson(stored, "stored");
    MapEditor(again, kEngine).Import(path);
    Require(MapToJson(again) == stored);
  } catch (const Error&) {
    std::abort();
  }
  DrawPage(map);
  ExportMap(map, "geojson");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return Feed(Import, data, size);
}

}  // namespace placegraph::fuzz
