#include "engine/cli/options.hpp"

#include "graph/fail.hpp"
#include "graph/hierarchy.hpp"
#include "graph/text.hpp"

namespace placegraph::cli {
namespace {

// Commas separate scenes, but some branches have them in their names: "outdoor, man-made".
std::vector<std::string> SplitScenes(std::string_view list) {
  static const Hierarchy kLevels{Graph()};
  const std::vector<std::string_view> pieces = Split(list, ',');
  if (pieces.empty()) Fail(kBadOption, "--scenes names no scene");
  std::vector<std::string> names;
  for (size_t first = 0; first < pieces.size();) {
    const auto joined = [&](size_t end) {
      return std::string(pieces[first].begin(), pieces[end - 1].end());
    };
    constexpr size_t kMostPieces = 5;
    size_t end = std::min(pieces.size(), first + kMostPieces);
    while (end > first + 1 && kLevels.Find(joined(end)).empty()) --end;
    names.push_back(joined(end));
    first = end;
  }
  return names;
}

}  // namespace

Option GraphOption(std::string* graph) {
  return {"--graph", graph, "A graph's folder or a pack (default: the built-in graph)", "DIR|PACK"};
}

Option JsonOption(bool* json) { return {"--json", json, "Print one JSON object a line"}; }

Options EngineArguments::Declare() {
  return {
      GraphOption(&graph_),
      {"--method", &method_, "How scenes are scored (default: learned)", "", {"learned", "paper"}},
      {"--sensor", &sensor_,
       "What could have been seen: coco, coco-panoptic, ade150, or a file of labels", "NAME|FILE"},
      {"--scenes", &scenes_, "The only scenes, or branches of them, that are possible here",
       "A,B,C"},
      {"--aliases", &aliases_, "Your own names for objects, as lines of `name = alias | alias`",
       "FILE"},
  };
}

EngineOptions EngineArguments::Get() const {
  EngineOptions options = {.graph = graph_,
                           .method = method_ == "paper" ? Method::kPaper : Method::kLearned,
                           .sensor = sensor_,
                           .aliases = aliases_};
  for (const std::string& list : scenes_) {
    for (std::string& name : SplitScenes(list)) options.scenes.push_back(std::move(name));
  }
  return options;
}

Options ReadArguments::Declare() {
  return {
      {"--min-score", &options_.min_score, "Drop detections that score less (default: 0.25)", "X"}};
}

ReadOptions ReadArguments::Get() const { return options_; }

}  // namespace placegraph::cli
