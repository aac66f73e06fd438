#include "engine/cli/map/commands.hpp"

namespace placegraph::cli {

std::vector<CommandEntry> MapCommands(const std::shared_ptr<MediaReader>& media) {
  constexpr std::string_view kBuild =
      "map build --map home.json data/samples/house_walk.jsonl --sensor coco";
  return {
      {"map", "Build, change and show a map of a building", kBuild},
      {"map build", "Add a published map, a scene graph, a file of rooms or a walk", kBuild,
       [media] { return MakeMapBuild(media); }},
      {"map teach", "Teach one room, from photographs or frames",
       "map teach --map home.json --room \"guest bedroom\" photos/*.jpg",
       [media] { return MakeMapTeach(media); }},
      {"map connect", "Say that two rooms are connected",
       "map connect --map home.json hall landing --via stairs", MakeMapConnect},
      {"map close", "Say that a lift or another way is out of order",
       "map close --map station.json \"Lift A\" --hours 6", MakeMapClose},
      {"map open", "Say that it works again", "map open --map station.json \"Lift A\"",
       MakeMapOpen},
      {"map rename", "Give a room another name",
       "map rename --map home.json \"bedroom 2\" \"guest bedroom\"", MakeMapRename},
      {"map join", "Make two rooms one", "map join --map home.json kitchen \"kitchen 2\"",
       MakeMapJoin},
      {"map forget", "Remove rooms, with all that was seen there",
       "map forget --map home.json bathroom", MakeMapForget},
      {"map show", "List the rooms, or draw them", "map show --map home.json -o home.html",
       MakeMapShow},
      {"map export", "Write it as GeoJSON, or as Nav2's route graph",
       "map export --map site.json --format nav2 -o graph.geojson", MakeMapExport},
      {"map diff", "Say what has changed between two maps", "map diff monday.json friday.json",
       MakeMapDiff},
      {"map label", "Copy a Spark-DSG scene graph, with its rooms named",
       "map label dsg.json -o named.json", MakeMapLabel},
  };
}

}  // namespace placegraph::cli
