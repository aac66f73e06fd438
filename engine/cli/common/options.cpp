#include "engine/cli/common/options.hpp"

#include <fmt/format.h>

#include "engine/cli/common/terminal.hpp"
#include "graph/base/fail.hpp"
#include "placegraph/map.hpp"
#include "placegraph/speech.hpp"

namespace placegraph::cli {

Option GraphOption(std::string* graph) {
  return {"--graph", graph, "A graph's folder or a pack (default: the built-in graph)", "DIR|PACK"};
}

Option JsonOption(bool* json) { return {"--json", json, "Print one JSON object a line"}; }

Option MapOption(std::string* map) {
  return {"--map", map, "A map of the building, or any file of its rooms", "FILE"};
}

Option AvoidOption(std::vector<std::string>* avoid) {
  return {"--avoid", avoid, "Keep clear of this: stairs, lift, a room or a kind of room", "WHAT"};
}

EngineOptions WithMap(EngineOptions options, const std::string& map, ReadOptions reading) {
  reading.format.clear();  // That is the input's.
  if (!map.empty()) options.map = ReadMap(map, reading);
  return options;
}

Options EngineArguments::Declare() {
  return {
      GraphOption(&graph_),
      {"--method", &method_, "How scenes are scored (default: learned)", "", {"learned", "paper"}},
      {"--sensor", &sensor_,
       "What could have been seen: coco, coco-panoptic, ade150, or a file of labels", "NAME|FILE"},
      {"--scenes", &scenes_, "The only scenes, or branches of them, that are possible here",
       "A,B,C"},
      {"--building", &building_, "The kind of building, such as hospital, school, station or home",
       "KIND"},
      {"--aliases", &aliases_, "Your own names for objects, as lines of `name = alias | alias`",
       "FILE"},
      {"--language", &language_,
       fmt::format("Of sentences: {} (default: the locale's)", fmt::join(Languages(), ", ")),
       "CODE"},
  };
}

EngineOptions EngineArguments::Get() const {
  return {.graph = graph_,
          .method = method_ == "paper" ? Method::kPaper : Method::kLearned,
          .sensor = sensor_,
          .scenes = scenes_,
          .aliases = Paths(aliases_),
          .building = building_,
          .language = language_.empty() ? UserLanguage() : language_};
}

Options ReadArguments::Declare() {
  return {
      {"--min-score", &options_.min_score, "Drop detections that score less (default: 0.25)", "X"},
      {"--labels", &options_.labels,
       "Names for numbered classes: coco80, coco91, a list or a data.yaml", "NAME|FILE"},
      {"--format", &options_.format, "Read only this format (default: told by content)", "NAME",
       FormatNames()},
      {"--column", &columns_,
       fmt::format("What a column or JSON key holds: {}", fmt::join(ColumnRoles(), ", ")),
       "NAME=ROLE"},
      {"--encoding", &options_.encoding,
       "The files' encoding, such as windows-1252 (default: UTF-8)", "NAME"},
      {"--topic", &options_.topic,
       "The topic to read in a bag (default: its only one of detections, or of a camera)", "NAME"},
      {"--skip-bad", &options_.skip_bad, "Go on past bad records, and list them"},
  };
}

Options ReadArguments::DeclareWithScenes() {
  return Options{{"--scene", &options_.scene, "The scene of every image", "NAME"},
                 {"--scene-from-folder", &options_.scene_from_folder,
                  "Each image's folder names its scene"},
                 {"--scene-table", &scene_table_, "A table of images and their scenes", "FILE"}} +
         Declare();
}

ReadOptions ReadArguments::Get() const {
  ReadOptions options = options_;
  options.scene_table = scene_table_;
  for (const std::string& column : columns_) {
    const size_t equals = column.rfind('=');
    if (equals == std::string::npos)
      Fail(kBadOption, "--column takes NAME=ROLE, not \"{}\"", column);
    options.columns[column.substr(0, equals)] = column.substr(equals + 1);
  }
  options.on_bad_record = [](const std::string& message) {
    PrintNote("Skipped " + WithFlags(message));
  };
  options.on_end = [](const ReadSummary& summary) {
    for (const Skipped& skipped : summary.skipped) {
      if (!skipped.routine) PrintNote(ToText(skipped));
    }
  };
  return options;
}

}  // namespace placegraph::cli
