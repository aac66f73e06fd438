#include <fmt/core.h>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/map/commands.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/json.hpp"
#include "graph/base/output.hpp"
#include "graph/base/text.hpp"
#include "graph/map/diff.hpp"
#include "graph/map/drawing.hpp"
#include "graph/map/export.hpp"

namespace placegraph::cli {
namespace {

std::string Listing(const Building& building) {
  constexpr size_t kMaxListed = 12;
  const std::vector<std::string> ways = ConnectionTexts(building);
  std::string text = SizeText(building) + '\n';
  for (size_t i = 0; i < building.rooms.size(); ++i) {
    const Building::Room& room = building.rooms[i];
    if (room.is_waypoint) continue;
    text += Printable(room.name + (room.scene.empty() ? "" : ": " + KindText(room))) + '\n';
    const auto add = [&](const char* heading, const std::string& line) {
      if (!line.empty()) text += fmt::format("  {} {}\n", heading, Printable(line));
    };
    add("id", room.id);
    add("level", room.level ? fmt::format("{}", *room.level) : "");
    add("leads to", ways[i]);
    add("has", ObjectsText(room, kMaxListed));
    for (const Building::Notice& sign : room.signs) add("sign:", ToText(sign));
    add("known by", room.views.empty() ? "" : Plural(CountRoomViews(room), "view"));
  }
  return text + (building.credit.empty() ? "" : Printable("Map data: " + building.credit) + '\n');
}

class ShowCommand : public Command {
 public:
  Options Declare() override {
    return Options{
               Required(MapOption(&map_)),
               {"-o,--output", &output_, "Draw it, as a page (.html) or a picture (.svg)", "FILE"},
               {"--from", &from_, "Draw a route from here", "PLACE"},
               {"--to", &to_, "To here", "PLACE"},
               AvoidOption(&avoid_),
               {"--json", &json_, "Print it as a map's file holds it"}} +
           reading_.Declare();
  }

  int Run() override {
    const auto building = ReadMap(map_, reading_.Get());
    std::optional<Route> route;
    if (!from_.empty() || !to_.empty() || !avoid_.empty()) {
      if (from_.empty() || to_.empty() || output_.empty())
        Fail(kBadOption, "a route needs --from, --to and --output");
      route = Navigator(Engine({.map = building})).FindRoute(from_, to_, avoid_);
    }
    if (!output_.empty()) DrawMap(*building, output_, route ? &*route : nullptr);
    Print(json_ ? ToJson(*building)
          : output_.empty()
              ? Listing(*building)
              : Printable(fmt::format("Drew {} in {}.", SizeText(*building), output_)) + '\n');
    return 0;
  }

 private:
  std::string map_, output_, from_, to_;
  std::vector<std::string> avoid_;
  bool json_ = false;
  ReadArguments reading_;
};

class MapExportCommand : public Command {
 public:
  Options Declare() override {
    return {Required(MapOption(&map_)),
            {"--format", &format_, "What to write (default: geojson)", "", {"geojson", "nav2"}},
            {"--level", &level_, "Only this level; Nav2's graph holds one", "N"},
            {"-o,--output", &output_, "The file (default: standard output)", "FILE"}};
  }

  int Run() override {
    const std::string text = ExportMap(*ReadMap(map_), format_, level_);
    if (output_.empty()) return Print(text), 0;
    CheckOutput(output_, {"an exported map", kExportSignature});
    WriteFile(output_, text);
    return 0;
  }

 private:
  std::string map_, output_, format_ = "geojson";
  std::optional<double> level_;
};

class DiffCommand : public Command {
 public:
  Options Declare() override {
    return Options{Required({"BEFORE", &before_, "The older map"}),
                   Required({"AFTER", &after_, "The newer"}), JsonOption(&json_)} +
           reading_.Declare();
  }

  int Run() override {
    const std::vector<std::string> changes =
        Diff(*ReadMap(before_, reading_.Get()), *ReadMap(after_, reading_.Get()));
    if (json_) {
      Print(JsonText({{"changes", changes}}, /*ensure_ascii=*/true) + '\n');
      return 0;
    }
    for (const std::string& change : changes) PrintLine(change);
    if (changes.empty()) Print("Nothing has changed.\n");
    return 0;
  }

 private:
  std::string before_, after_;
  bool json_ = false;
  ReadArguments reading_;
};

class LabelCommand : public Command {
 public:
  Options Declare() override {
    return Options{
               Required({"SCENE_GRAPH", &scene_graph_, "A Spark-DSG file in JSON"}),
               Required({"-o,--output", &output_, "The copy, which must be a new file", "FILE"}),
               {"--map", &map_,
                "The map that was built from it (default: name the rooms by their kinds)",
                "FILE"}} +
           engine_.Declare() + reading_.Declare();
  }

  int Run() override {
    Building building = map_.empty() ? Building() : *ReadMap(map_, reading_.Get());
    if (map_.empty())
      MapEditor(building, Engine(engine_.Get())).AddFile(scene_graph_, reading_.Get());
    const size_t named = LabelSceneGraph(building, scene_graph_, output_, reading_.Get());
    PrintNote(fmt::format("Named {} in {}.", Plural(named, "room"), output_));
    return 0;
  }

 private:
  std::string scene_graph_, output_, map_;
  EngineArguments engine_;
  ReadArguments reading_;
};

}  // namespace

std::unique_ptr<Command> MakeMapShow() { return std::make_unique<ShowCommand>(); }
std::unique_ptr<Command> MakeMapExport() { return std::make_unique<MapExportCommand>(); }
std::unique_ptr<Command> MakeMapDiff() { return std::make_unique<DiffCommand>(); }
std::unique_ptr<Command> MakeMapLabel() { return std::make_unique<LabelCommand>(); }

}  // namespace placegraph::cli
