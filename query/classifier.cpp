#include "query/classifier.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "graph/fail.hpp"
#include "graph/scene_selection.hpp"
#include "query/learned_scorer.hpp"
#include "query/paper_scorer.hpp"

namespace placegraph {
namespace {

// Scenes outside the user's list keep some weight, in case the list is wrong. Evidence for them
// then takes confidence away.
constexpr float kWeightOfUnlisted = 0.3F;

simd::Floats Mask(const std::vector<SceneId>& members, size_t scenes) {
  simd::Floats mask(simd::Padded(scenes));
  for (const SceneId scene : members) mask[scene] = 1;
  return mask;
}

// A custom list that is a preset's, such as a COCO detector's own names file, is that preset.
size_t ContextOf(const Vocabulary& vocabulary, const Sensor& sensor) {
  for (size_t context = 1; context < kContexts; ++context) {
    if (PresetSensor(vocabulary, context).labels == sensor.labels) return context;
  }
  return 0;
}

std::unique_ptr<Scorer> MakeScorer(const Vocabulary& vocabulary, const Hierarchy& hierarchy,
                                   const Pack& pack, const ClassifierOptions& options,
                                   std::span<const SceneId> listed) {
  const Graph& graph = vocabulary.graph();
  const auto preset = PresetContext(options.sensor);
  if (!preset && !options.sensor.empty()) {
    Fail(kBadOption, "no sensor \"{}\"; use coco, coco-panoptic, ade150 or a list of labels",
         options.sensor);
  }
  if (options.method == Method::kPaper) return std::make_unique<PaperScorer>(graph);
  Model model = Model::Decode(pack.model, graph);
  SignEvidence signs(vocabulary, hierarchy, pack.priors, model.log_prior);
  if (preset || options.labels.empty()) {
    return std::make_unique<LearnedScorer>(std::move(model), std::move(signs), preset.value_or(0),
                                           listed);
  }
  const Sensor sensor = CustomSensor(vocabulary, options.labels);
  if (sensor.labels.empty()) Fail(kBadInput, "the graph knows none of the sensor's labels");
  const size_t context = ContextOf(vocabulary, sensor);
  auto scorer =
      std::make_unique<LearnedScorer>(std::move(model), std::move(signs), context, listed);
  if (context == 0) scorer->CountAbsences(graph, sensor);
  return scorer;
}

}  // namespace

Classifier::Classifier(Pack pack, const ClassifierOptions& options)
    : graph_(std::move(pack.graph)),
      vocabulary_(graph_, pack.aliases + options.aliases),
      hierarchy_(graph_),
      exact_names_(options.method == Method::kPaper),
      has_sensor_(!options.sensor.empty() || !options.labels.empty()) {
  const SceneSelection selection = SelectScenes(vocabulary_, hierarchy_, options.scenes);
  possible_ = selection.all;
  if (options.scenes.empty()) {
    possible_.resize(graph_.scenes.size());
    std::iota(possible_.begin(), possible_.end(), 0);
  }

  if (selection.listed.size() < selection.all.size()) {
    // A user's own scene is under no branch, so no branch can rule it out.
    for (SceneId scene = 0; scene < graph_.scenes.size(); ++scene) {
      if (hierarchy_.path[scene].empty() && !std::ranges::binary_search(selection.all, scene))
        possible_.push_back(scene);
    }
    std::ranges::sort(possible_);
  }
  for (const SceneId listed : selection.listed) {
    for (const std::string& key : OtherSceneKeys(graph_.scenes[listed].name)) {
      const auto other = vocabulary_.FindExactScene(key);
      if (other && !exact_names_ && !std::ranges::binary_search(possible_, *other))
        synonyms_.emplace_back(*other, listed);
    }
  }
  is_possible_ = Mask(possible_, graph_.scenes.size());
  for (const Branch& branch : hierarchy_.branches)
    is_under_.push_back(Mask(branch.scenes, graph_.scenes.size()));
  scorer_ = MakeScorer(vocabulary_, hierarchy_, pack, options, selection.listed);
}

Answer Classifier::Query(std::span<const Object> objects, Detail detail) const {
  thread_local Verdict verdict;
  Answer answer;
  if (!Weigh(objects, verdict, answer)) return answer;
  Rank(verdict, detail, answer);
  if (!has_sensor_ && ListSize(verdict.cues.size()) == kListSizes - 1) {
    answer.confident = answer.confidence >= kConfidentOfInventory;
  }
  if (verdict.is_doubtful) answer.confident = false;
  return answer;
}

bool Classifier::Weigh(std::span<const Object> objects, Verdict& verdict, Answer& answer) const {
  Gather(vocabulary_, objects, exact_names_, verdict.cues, answer);
  if (verdict.cues.empty() || possible_.empty()) return false;
  // With most names unknown, this may be a place that the graph has never seen. Nor do guessed
  // names and faint detections bear an answer alone.
  verdict.is_doubtful = answer.ignored.size() > verdict.cues.size() ||
                        std::ranges::max(verdict.cues, {}, &Cue::trust).trust <= kTrustInGuess;
  scorer_->Score(verdict);
  if (possible_.size() == graph_.scenes.size()) return true;

  simd::Floats& probabilities = verdict.probabilities;
  for (const auto& [unlisted, listed] : synonyms_) {
    if (probabilities[listed] > 0)
      verdict.scores[listed] += std::log1p(probabilities[unlisted] / probabilities[listed]);
    probabilities[listed] += std::exchange(probabilities[unlisted], 0);
  }
  const float inside = simd::Dot(probabilities.data(), is_possible_.data(), probabilities.size());
  const float scale = 1 / (inside + kWeightOfUnlisted * std::max(0.F, 1 - inside));
  for (size_t i = 0; i < probabilities.size(); i += simd::kLanes) {
    simd::At(probabilities.data(), i) *= scale * simd::At(is_possible_.data(), i);
  }
  return true;
}

void Classifier::Rank(const Verdict& verdict, Detail detail, Answer& answer) const {
  if (detail.top < 1) Fail(kBadOption, "the ranking must have at least one place");
  const size_t wanted =
      std::min<size_t>(std::max(detail.top, detail.explain ? 2 : 1), possible_.size());
  thread_local std::vector<SceneId> best;
  best.clear();
  const float* const scores = verdict.scores.data();
  float last = -std::numeric_limits<float>::infinity();
  for (const SceneId scene : possible_) {
    if (scores[scene] <= last) continue;
    if (best.size() < wanted) best.push_back(scene);
    size_t place = best.size() - 1;
    for (; place > 0 && scores[best[place - 1]] < scores[scene]; --place)
      best[place] = best[place - 1];
    best[place] = scene;
    if (best.size() == wanted) last = scores[best.back()];
  }

  // Laplace's rule of succession: n examples of a scene justify no more than (n + 1) / (n + 2).
  const auto images = static_cast<double>(graph_.scenes[best[0]].images);
  const double most = (images + 1) / (images + 2);
  answer.ranking.reserve(best.size());
  for (const SceneId scene : best) {
    answer.ranking.push_back({graph_.scenes[scene].name, scores[scene],
                              std::min<double>(verdict.probabilities[scene], most)});
  }
  answer.scene = answer.ranking[0].scene;
  answer.lambda = answer.ranking[0].score;
  answer.confidence = answer.ranking[0].probability;
  answer.confident = answer.confidence >= kConfident;
  answer.levels.reserve(hierarchy_.path[best[0]].size());
  for (const size_t branch : hierarchy_.path[best[0]]) {
    const float chance =
        simd::Dot(verdict.probabilities.data(), is_under_[branch].data(), is_possible_.size());
    answer.levels.push_back({hierarchy_.branches[branch].name, std::min<double>(chance, most)});
  }
  if (detail.explain) Explain(verdict, best, answer);
}

void Classifier::Explain(const Verdict& verdict, std::span<const SceneId> best,
                         Answer& answer) const {
  for (size_t cue = 0; cue < verdict.cues.size(); ++cue) {
    const double for_scene = scorer_->Contribution(verdict, cue, best[0]);
    const double for_rival = best.size() > 1 ? scorer_->Contribution(verdict, cue, best[1]) : 0;
    answer.evidence.push_back(
        {graph_.objects[verdict.cues[cue].object].name, for_scene, for_scene - for_rival});
  }
  std::ranges::stable_sort(answer.evidence, std::greater(), &Answer::Contribution::for_scene);
}

}  // namespace placegraph
