#include "placegraph/evaluate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>
#include <unordered_set>

#include "engine/api/open.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/alias_file.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/table/scene_table.hpp"
#include "query/evaluate/evaluator.hpp"
#include "query/evaluate/folds.hpp"
#include "query/evaluate/statistics.hpp"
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

// The results of one engine, or of two on the same records.
class Tally {
 public:
  explicit Tally(SceneNames names) : names_(std::move(names)) {}

  void Add(std::span<const Engine> engines, const Observation& observation) {
    const bool is_right = Score(engines[0], observation, evaluators_[0]);
    if (engines.size() > 1 && !Score(engines[1], observation, evaluators_[1]) && is_right)
      ++only_first_;
  }

  void Add(const Engine& engine, std::string_view predicted, const Observation& observation) {
    const std::string truth = names_.Name(observation.scene);
    Prediction prediction = {truth};
    const std::string label = predicted.empty() ? "" : names_.Name(std::string(predicted));
    if (!label.empty()) prediction.label = label;
    prediction.truth_in_top3 = label == truth;
    evaluators_[1].Add(prediction);
    if (Score(engine, observation, evaluators_[0]) && label != truth) ++only_first_;
  }

  Evaluation Result() const { return evaluators_[0].Result(); }
  Comparison ComparisonResult() const {
    return Compared(Result(), evaluators_[1].Result(), only_first_);
  }

 private:
  bool Score(const Engine& engine, const Observation& observation, Evaluator& evaluator) {
    const std::string truth = names_.Name(observation.scene);
    const Answer answer = engine.Query(observation, {.top = 3});
    const std::string predicted = answer.scene.empty() ? "" : names_.Name(answer.scene);
    Prediction prediction = {truth, std::nullopt, answer.confidence, answer.confident};
    if (!predicted.empty()) prediction.label = predicted;
    for (const Answer::Candidate& candidate : answer.ranking) {
      prediction.truth_in_top3 |= names_.Name(candidate.scene) == truth;
    }
    prediction.was_fitted_on = EngineInternals::ClassifierOf(engine).WasFittedOn(observation);
    evaluator.Add(prediction);
    return predicted == truth;
  }

  SceneNames names_;
  std::array<Evaluator, 2> evaluators_;
  uint64_t only_first_ = 0;
};

void Read(const std::vector<fs::path>& paths, const EvaluateOptions& options,
          const std::function<void(Record&)>& visit) {
  uint64_t done = 0;
  ReadOptions labelled = options.read;
  labelled.require_scene = true;
  ReadObservations(paths, labelled, [&](Record& record) {
    visit(record);
    if (++done % 1024 == 0 && options.progress) options.progress("reading", done, 0);
  });
}

// A copy in another fold would be tested on a graph that was fitted to it.
std::vector<Observation> ReadDistinct(const std::vector<fs::path>& paths,
                                      const EvaluateOptions& options, SceneNames& names) {
  std::vector<Observation> observations;
  std::unordered_set<std::string> seen;
  Read(paths, options, [&](Record& record) {
    Observation& observation = record.observation;
    observation.scene = names.Name(std::string(Trim(observation.scene)));
    if (!observation.id.empty()) {
      std::string content = observation.id + '\0' + observation.scene;
      for (const Object& object : Totals(observation.objects)) {
        content += '\0' + fmt::format("{}={}", object.name, object.count);
      }
      for (const View& view : observation.views)
        content += fmt::format("{}", fmt::join(view.values, " "));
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

Tally TallyFor(const Engine& engine) {
  SceneNames names;
  for (const std::string& scene : engine.Scenes()) names.Id(scene);
  return Tally(std::move(names));
}

Tally ScoreFiles(std::span<const Engine> engines, const std::vector<fs::path>& paths,
                 const EvaluateOptions& options) {
  Tally tally = TallyFor(engines[0]);
  Read(paths, options, [&](const Record& record) { tally.Add(engines, record.observation); });
  return tally;
}

Tally ScoreFolds(const EngineOptions& engine, std::span<const Method> methods,
                 const std::vector<fs::path>& paths, Folds folds, const EvaluateOptions& options) {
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

  Tally tally(std::move(names));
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
    const Pack pack = Train(std::move(fitted), training);
    EngineOptions fold_options = WithoutMissingScenes(engine, held_out, pack.graph);
    std::vector<Engine> engines;
    for (const Method method : methods) {
      fold_options.method = method;
      engines.push_back(OpenEngine(pack, fold_options));
    }
    for (const Observation& observation : held_out) tally.Add(engines, observation);
  }
  return tally;
}

}  // namespace

Evaluation Evaluate(const Engine& engine, const std::vector<fs::path>& paths,
                    const EvaluateOptions& options) {
  return ScoreFiles({&engine, 1}, paths, options).Result();
}

Comparison Compare(const Engine& first, const Engine& second, const std::vector<fs::path>& paths,
                   const EvaluateOptions& options) {
  return ScoreFiles(std::array{first, second}, paths, options).ComparisonResult();
}

Comparison CompareWithPredictions(const Engine& engine, const fs::path& predictions,
                                  const std::vector<fs::path>& paths,
                                  const EvaluateOptions& options) {
  const SceneTable table(predictions, options.read.encoding);
  Tally tally = TallyFor(engine);
  Read(paths, options, [&](const Record& record) {
    const fs::path image = fs::absolute(record.file).parent_path() / record.observation.id;
    tally.Add(engine, table.Find(image.lexically_normal().string()), record.observation);
  });
  Comparison comparison = tally.ComparisonResult();
  if (comparison.second.unanswered == comparison.second.records)
    Fail(kBadInput, "{}: it names none of the images", predictions.string());
  return comparison;
}

Evaluation CrossValidate(const EngineOptions& engine, const std::vector<fs::path>& paths,
                         Folds folds, const EvaluateOptions& options) {
  return ScoreFolds(engine, {&engine.method, 1}, paths, folds, options).Result();
}

Comparison CrossValidateMethods(const EngineOptions& engine, const std::vector<fs::path>& paths,
                                Folds folds, const EvaluateOptions& options) {
  return ScoreFolds(engine, std::array{Method::kLearned, Method::kPaper}, paths, folds, options)
      .ComparisonResult();
}

}  // namespace placegraph
