#include "engine/cli/options.hpp"

namespace placegraph::cli {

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
  return {.graph = graph_,
          .method = method_ == "paper" ? Method::kPaper : Method::kLearned,
          .sensor = sensor_,
          .scenes = scenes_,
          .aliases = aliases_};
}

Options ReadArguments::Declare() {
  return {
      {"--min-score", &options_.min_score, "Drop detections that score less (default: 0.25)", "X"}};
}

ReadOptions ReadArguments::Get() const { return options_; }

}  // namespace placegraph::cli
