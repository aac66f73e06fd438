#include "graph/base/files.hpp"

#include "engine/api/map/room_file.hpp"
#include "graph/base/decode.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/json.hpp"
#include "graph/base/output.hpp"
#include "graph/map/diff.hpp"
#include "graph/map/drawing.hpp"
#include "graph/map/export.hpp"
#include "graph/map/map_file.hpp"
#include "graph/map/rooms.hpp"
#include "placegraph/map.hpp"

namespace placegraph {

namespace fs = std::filesystem;

std::shared_ptr<const Building> ReadMap(const fs::path& path, const ReadOptions& options) {
  if (IsMapFile(path)) return std::make_shared<Building>(ReadMapFile(path));
  if (IsPublishedMap(path)) {
    const auto building = std::make_shared<Building>();
    MapEditor(*building).Import(path);
    return building;
  }
  return std::make_shared<Building>(ReadRooms(path, options));
}

void ChangeMap(const fs::path& path, const std::function<void(Building&)>& change) {
  ChangeMapFile(path, change);
}

std::string ToJson(const Building& building) {
  CheckBuilding(building);
  return MapToJson(building);
}

std::string ExportMap(const Building& building, std::string_view format,
                      std::optional<double> level) {
  CheckBuilding(building);
  if (format != "geojson" && format != "nav2")
    Fail(kBadOption, "a map is exported as geojson or nav2");
  return format == "nav2" ? ToNav2Graph(building, level) : ToGeoJson(building, level);
}

void DrawMap(const Building& building, const fs::path& path, const Route* route) {
  CheckBuilding(building);
  const bool is_picture = path.extension() == ".svg";
  if (!is_picture && path.has_extension() && path.extension() != ".html" &&
      path.extension() != ".htm")
    Fail(kBadOption, "{}: a map is drawn as .html or .svg", path.string());
  CheckOutput(path, {"a drawn map", is_picture ? kSvgSignature : kPageSignature});
  DrawnRoute drawn;
  if (route) {
    drawn = {{RoomNamed(building, route->start)}, route->sentences};
    for (const Route::Step& step : route->steps)
      drawn.rooms.push_back(RoomNamed(building, step.room));
  }
  WriteFile(path, is_picture ? DrawSvg(building, drawn) : DrawPage(building, drawn));
}

std::vector<std::string> Diff(const Building& before, const Building& after) {
  CheckBuilding(before);
  CheckBuilding(after);
  return Differences(before, after);
}

size_t LabelSceneGraph(const Building& building, const fs::path& scene_graph, const fs::path& copy,
                       const ReadOptions& options) try {
  constexpr int kMaxDepth = 64;
  CheckNotInGraph(copy);
  if (fs::is_regular_file(copy))
    Fail(kBadInput, "{}: exists, so it is left alone; name a new file", copy.string());
  NameMap<std::string> names;
  for (const Building::Room& room : building.rooms) {
    for (const std::string& origin : OriginsOf(room)) names[origin] = room.name;
  }
  OrderedJson graph = OrderedJson::parse(
      DecodeText(ReadFile(scene_graph)), [&](int depth, OrderedJson::parse_event_t, OrderedJson&) {
        if (depth > kMaxDepth) Fail(kBadInput, "{}: it is nested too deeply", scene_graph.string());
        return true;
      });
  size_t named = 0;
  for (OrderedJson& node : graph.at("nodes")) {
    const std::string* name = Find(names, NodeOrigin(node.at("id").dump()));
    if (name == nullptr) continue;
    node.at("attributes")["name"] = *name;
    ++named;
  }
  if (named == 0)
    Fail(kBadInput, "{}: none of the map's rooms came from this scene graph", scene_graph.string());
  ReadRooms(scene_graph, options, building);  // It refuses another building's.
  WriteFile(copy, graph.dump());
  return named;
} catch (const OrderedJson::exception& error) {
  Fail(kBadInput, "{}: not a Spark-DSG scene graph in JSON: {}", scene_graph.string(),
       error.what());
}

}  // namespace placegraph
