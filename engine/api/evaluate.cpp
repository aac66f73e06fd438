#include "placegraph/evaluate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "engine/api/open.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/alias_file.hpp"
#include "graph/scenes/limits.hpp"
#include "query/evaluate/evaluator.hpp"
#include "query/evaluate/folds.hpp"
#include "query/train/training.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

// Gives all the spellings of a scene one number, and the first of them as its name.
class SceneNames {
 public:
  uint32_t Id(const std::string& scene) {
    const auto [entry, is_new] = ids_.try_emplace(SceneKey(scene), names_.size());
    if (is_new) {
      // The graph's scenes, and as many again that it lacks.
      if (names_.size() == 2 * kMaxScenes) {
        Fail(kBadInput, "an evaluation takes at most {} scenes", 2 * kMaxScenes);
      }
      names_.push_back(scene);
    }
    return entry->second;
  }

  std::string Name(const std::string& scene) { return names_[Id(scene)]; }

 private:
  NameMap<uint32_t> ids_;
  std::vector<std::string> names_;
};

// The engine must spell its scenes as `names` does.
void Score(const Engine& engine, const Observation& observation, SceneNames& names,
           Evaluator& evaluator) {
  const std::string truth = names.Name(observation.scene);
  const Answer answer = engine.Query(observation, {.top = 3});
  Prediction prediction = {truth, std::nullopt, answer.confidence, answer.confident};
  if (!answer.scene.empty()) prediction.label = answer.scene;
  for (const Answer::Candidate& candidate : answer.ranking) {
    prediction.truth_in_top3 |= candidate.scene == truth;
  }
  evaluator.Add(prediction);
}

void Read(const std::vector<fs::path>& paths, const EvaluateOptions& options,
          const std::function<void(Observation&)>& visit) {
  uint64_t done = 0;
  ReadOptions labelled = options.read;
  labelled.require_scene = true;
  ReadObservations(paths, labelled, [&](Record& record) {
    visit(record.observation);
    if (++done % 1024 == 0 && options.progress) options.progress("reading", done, 0);
  });
}

// A copy in another fold would be tested on a graph that was fitted to it.
std::vector<Observation> ReadDistinct(const std::vector<fs::path>& paths,
                                      const EvaluateOptions& options, SceneNames& names) {
  std::vector<Observation> observations;
  std::unordered_set<std::string> seen;
  Read(paths, options, [&](Observation& observation) {
    observation.scene = names.Name(std::string(Trim(observation.scene)));
    if (!observation.id.empty()) {
      std::string content = observation.id + '\0' + observation.scene;
      for (const Object& object : Totals(observation.objects)) {
        content += '\0' + fmt::format("{}={}", object.name, object.count);
      }
      if (!seen.insert(Hash128(content)).second) return;
    }
    observations.push_back(std::move(observation));
  });
  return observations;
}

// A scene with one record is missing from that record's fold, which is no fault of the options.
EngineOptions WithoutMissingScenes(const EngineOptions& options,
                                   const std::vector<Observation>& held_out, const Graph& graph) {
  std::set<std::string> missing;
  for (const Observation& observation : held_out) missing.insert(SceneKey(observation.scene));
  for (const SceneNode& scene : graph.scenes) missing.erase(SceneKey(scene.name));
  EngineOptions kept = options;
  kept.scenes.clear();
  for (const std::string& list : options.scenes) {
    std::vector<std::string_view> names = Split(list, ',');
    std::erase_if(names, [&](std::string_view name) { return missing.contains(SceneKey(name)); });
    if (!names.empty()) kept.scenes.push_back(fmt::format("{}", fmt::join(names, ",")));
  }
  return kept.scenes.empty() ? options : kept;  // An empty list would allow every scene.
}

}  // namespace

Evaluation Evaluate(const Engine& engine, const std::vector<fs::path>& paths,
                    const EvaluateOptions& options) {
  SceneNames names;
  for (const std::string& scene : engine.Scenes()) names.Id(scene);
  Evaluator evaluator;
  Read(paths, options,
       [&](const Observation& observation) { Score(engine, observation, names, evaluator); });
  return evaluator.Result();
}

Evaluation CrossValidate(const EngineOptions& engine, const std::vector<fs::path>& paths,
                         Folds folds, const EvaluateOptions& options) {
  CheckFoldCount(folds.count);
  if (!engine.graph.empty()) {
    Fail(kBadOption, "cross-validation fits its own graphs to the records, so it takes no graph");
  }
  TrainingOptions training;
  training.aliases = ReadAliasFiles(engine.aliases);
  SceneNames names;
  const std::vector<Observation> observations = ReadDistinct(paths, options, names);
  std::vector<uint32_t> labels;
  labels.reserve(observations.size());
  for (const Observation& observation : observations) labels.push_back(names.Id(observation.scene));
  const std::vector<int> fold_of = StratifiedFolds(labels, folds.count, folds.seed);

  Evaluator evaluator;
  for (int fold = 0; fold < folds.count; ++fold) {
    std::vector<Observation> fitted;
    std::vector<Observation> held_out;
    for (size_t i = 0; i < observations.size(); ++i) {
      (fold_of[i] == fold ? held_out : fitted).push_back(observations[i]);
    }
    training.progress = [&](std::string_view stage, uint64_t done, uint64_t total) {
      if (!options.progress) return;
      options.progress(fmt::format("fold {} of {}, {}", fold + 1, folds.count, stage), done, total);
    };
    Pack pack = Train(std::move(fitted), training);
    const EngineOptions fold_options = WithoutMissingScenes(engine, held_out, pack.graph);
    const Engine fold_engine = OpenEngine(std::move(pack), fold_options);
    for (const Observation& observation : held_out) {
      Score(fold_engine, observation, names, evaluator);
    }
  }
  return evaluator.Result();
}

}  // namespace placegraph
