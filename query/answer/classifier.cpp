#include "query/answer/classifier.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graph/base/fail.hpp"
#include "graph/scenes/scene_selection.hpp"
#include "query/answer/cues.hpp"
#include "query/answer/learned_scorer.hpp"
#include "query/answer/paper_scorer.hpp"

namespace placegraph {
namespace {

// Scenes outside the user's list keep some weight, in case the list is wrong. Evidence for them
// then takes confidence away.
constexpr float kWeightOfUnlisted = 0.3F;

std::vector<SceneId> PossibleScenes(const Hierarchy& hierarchy, const SceneSelection& selection) {
  const bool has_branch = selection.listed.size() < selection.all.size();
  std::vector<SceneId> possible;
  for (SceneId scene = 0; scene < hierarchy.path.size(); ++scene) {
    // A user's own scene is under no branch, so no branch can rule it out.
    if (selection.all.empty() || std::ranges::binary_search(selection.all, scene) ||
        (has_branch && hierarchy.path[scene].empty())) {
      possible.push_back(scene);
    }
  }
  return possible;
}

// A custom list that is a fitted sensor's, such as a COCO detector's names file, is that sensor.
SensorId FindAlike(const NameResolver& resolver, std::span<const std::string> fitted,
                   const Sensor& custom) {
  for (const std::string& name : fitted) {
    if (PresetSensor(resolver, name).labels == custom.labels) return FindSensor(fitted, name);
  }
  return kNoSensor;
}

std::unique_ptr<Scorer> MakeScorer(const NameResolver& resolver, const Hierarchy& hierarchy,
                                   const Pack& pack, const ClassifierOptions& options,
                                   std::span<const SceneId> listed, const Fitted& fitted) {
  const Graph& graph = resolver.graph();
  if (options.method == Method::kPaper) return std::make_unique<PaperScorer>(graph);
  SensorId sensor = FindSensor(pack.sensors, options.sensor);
  std::optional<Sensor> unfitted;
  if (sensor == kNoSensor && (!options.sensor.empty() || !options.labels.empty())) {
    unfitted = options.sensor.empty() ? CustomSensor(resolver, options.labels)
                                      : PresetSensor(resolver, options.sensor);
    if (unfitted->labels.empty()) Fail(kBadInput, "the graph knows none of the sensor's labels");
    sensor = FindAlike(resolver, pack.sensors, *unfitted);
  }
  Model model = Model::Decode(pack.model, graph, pack.sensors.size());
  SignEvidence signs(resolver, hierarchy, pack.priors, model.log_prior);
  const bool is_coco = sensor != kNoSensor && sensor == FindSensor(pack.sensors, "coco");
  auto scorer = std::make_unique<LearnedScorer>(std::move(model), std::move(signs), sensor, listed,
                                                fitted, is_coco);
  if (unfitted && sensor == kNoSensor) scorer->CountAbsences(graph, *unfitted);
  return scorer;
}

SceneId Winner(const Verdict& verdict) {
  return static_cast<SceneId>(std::ranges::max_element(verdict.probabilities) -
                              verdict.probabilities.begin());
}

// A bathtub with a tractor and a board rubber is no sure bathroom: most of it is unexplained.
bool IsMostlyForeign(const Graph& graph, const Verdict& verdict) {
  if (ListSize(verdict.cues.size()) == kListSizes - 1) return false;
  const SceneId winner = Winner(verdict);
  const auto is_foreign = [&](const Cue& cue) {
    return !cue.is_sign && graph.Chance(cue.object, winner) == 0;
  };
  return 2 * std::ranges::count_if(verdict.cues, is_foreign) > std::ssize(verdict.cues);
}

// A "hospice bed" beside a pillow may be in no bedroom. So guesses must not bear much of the
// answer, nor speak of a rare thing that the winner lacks.
bool LeansOnGuesses(const NameResolver& resolver, const Scorer& scorer, const Verdict& verdict) {
  constexpr double kMostFromGuesses = 0.3;
  const SceneId winner = Winner(verdict);
  double guessed = 0, all = 0;
  for (size_t i = 0; i < verdict.cues.size(); ++i) {
    const Cue& cue = verdict.cues[i];
    const double part = std::max(0.0, scorer.Contribution(verdict, i, winner));
    all += part;
    if (cue.trust > kTrustInGuess) continue;
    guessed += part;
    if (!resolver.IsOftenCounted(cue.object) && resolver.graph().Chance(cue.object, winner) == 0)
      return true;
  }
  return guessed > kMostFromGuesses * all;
}

}  // namespace

size_t Places(Detail detail) {
  if (detail.top < 1) Fail(kBadOption, "the ranking must have at least one place");
  return std::max(detail.top, detail.explain ? 2 : 1);
}

Classifier::Classifier(Pack pack, const ClassifierOptions& options)
    : graph_(std::move(pack.graph)),
      fitted_on_(std::move(pack.fitted_on)),
      fitted_(pack.fitted_numbers),
      resolver_(graph_, pack.aliases + options.aliases),
      hierarchy_(graph_),
      selection_(SelectScenes(resolver_, hierarchy_, options.scenes)),
      ranker_(graph_, hierarchy_, PossibleScenes(hierarchy_, selection_)),
      looks_(resolver_, fitted_, ranker_.is_possible()),
      elsewhere_(graph_, fitted_),
      is_paper_(options.method == Method::kPaper),
      has_sensor_(!options.sensor.empty() || !options.labels.empty()),
      scorer_(MakeScorer(resolver_, hierarchy_, pack, options, selection_.listed, fitted_)) {
  for (const SceneId listed : selection_.listed) {
    for (const std::string& key : OtherSceneKeys(graph_.scenes[listed].name)) {
      const auto other = resolver_.FindExactScene(key);
      if (other && !is_paper_ && ranker_.is_possible()[*other] == 0)
        synonyms_.emplace_back(*other, listed);
    }
  }
}

Answer Classifier::Query(const Evidence& evidence, Detail detail) const {
  thread_local Verdict verdict;
  return Query(evidence, detail, verdict);
}

Answer Classifier::Query(const Evidence& evidence, Detail detail, Verdict& verdict) const {
  Answer answer;
  Weigh(evidence, verdict, answer);
  if (!verdict.is_scored) return answer;
  const std::span<const SceneId> best = ranker_.Rank(
      {verdict.scores, verdict.probabilities, verdict.grounds}, Places(detail), answer);
  if (detail.explain) Explain(verdict, best, answer);
  return answer;
}

void Classifier::Weigh(const Evidence& evidence, Verdict& verdict, Answer& answer) const {
  const size_t guesses = GatherCues(resolver_, evidence, /*exact=*/is_paper_, verdict.cues, answer);
  verdict.look_share =
      looks_.Weigh(is_paper_ ? std::span<const Look>() : evidence.looks, verdict.look, answer);
  if (is_paper_ && !evidence.looks.empty()) answer.ignored.emplace_back("look");
  GatherPlates(resolver_, is_paper_ ? std::span<const SignMeaning>() : evidence.signs,
               verdict.plates);
  const bool has_more = !verdict.look.empty() || !verdict.plates.empty();
  verdict.is_scored = (!verdict.cues.empty() || has_more) && !ranker_.possible().empty();
  if (!verdict.is_scored) return;
  scorer_->Score(verdict);
  verdict.grounds =
      GroundsOf(resolver_, {verdict.cues, answer.ignored.size(), !verdict.look.empty(), has_sensor_,
                            verdict.signs,
                            (guesses > 0 && LeansOnGuesses(resolver_, *scorer_, verdict)) ||
                                (!has_sensor_ && IsMostlyForeign(graph_, verdict))});
  if (ranker_.possible().size() < graph_.scenes.size()) Narrow(verdict);
  // A look leaves its own share to scenes that the graph lacks, and a sign names its place.
  if (!is_paper_ && verdict.look.empty() && verdict.signs != SignsRole::kBearing &&
      elsewhere_.Matters(answer.ignored.size()))
    AllowForElsewhere(verdict, answer.ignored.size());
}

void Classifier::AllowForElsewhere(Verdict& verdict, size_t unknown_names) const {
  simd::Floats& probabilities = verdict.probabilities;
  simd::Run([&] {
    const float most = simd::Max(probabilities.data(), probabilities.size());
    const auto best =
        static_cast<SceneId>(std::ranges::find(probabilities, most) - probabilities.begin());
    if (best >= graph_.scenes.size()) return;
    const float odds = elsewhere_.Odds(verdict.cues, unknown_names, best) *
                       (selection_.listed.empty() ? 1 : kWeightOfUnlisted);
    simd::Scale(probabilities.data(), 1 / (1 + odds), probabilities.size());
  });
}

bool Classifier::WasFittedOn(const Observation& observation) const {
  const std::optional<uint32_t> mark = RecordMark(observation);
  return mark && std::ranges::binary_search(fitted_on_, *mark);
}

void Classifier::Narrow(Verdict& verdict) const {
  const simd::Floats& is_possible = ranker_.is_possible();
  simd::Floats& probabilities = verdict.probabilities;
  for (const auto& [unlisted, listed] : synonyms_) {
    if (probabilities[listed] > 0)
      verdict.scores[listed] += std::log1p(probabilities[unlisted] / probabilities[listed]);
    probabilities[listed] += std::exchange(probabilities[unlisted], 0);
  }
  const float inside = simd::Dot(probabilities.data(), is_possible.data(), probabilities.size());
  const float scale = 1 / (inside + kWeightOfUnlisted * std::max(0.F, 1 - inside));
  for (size_t i = 0; i < probabilities.size(); i += simd::kLanes) {
    simd::At(probabilities.data(), i) *= scale * simd::At(is_possible.data(), i);
  }
}

void Classifier::Explain(const Verdict& verdict, std::span<const SceneId> best,
                         Answer& answer) const {
  for (size_t cue = 0; cue < verdict.cues.size(); ++cue) {
    const double for_scene = scorer_->Contribution(verdict, cue, best[0]);
    const double for_rival = best.size() > 1 ? scorer_->Contribution(verdict, cue, best[1]) : 0;
    answer.evidence.push_back(
        {graph_.objects[verdict.cues[cue].object].name, for_scene, for_scene - for_rival});
  }
  if (!verdict.plates.empty()) {
    const double for_scene = scorer_->ContributionOfPlates(verdict, best[0]);
    answer.evidence.push_back(
        {"plate", for_scene,
         for_scene - (best.size() > 1 ? scorer_->ContributionOfPlates(verdict, best[1]) : 0)});
  }
  if (!verdict.look.empty()) {
    const float for_scene = verdict.look[best[0]];
    answer.evidence.push_back(
        {"look", for_scene, for_scene - (best.size() > 1 ? verdict.look[best[1]] : 0)});
  }
  std::ranges::stable_sort(answer.evidence, std::greater(), &Answer::Contribution::for_scene);
}

}  // namespace placegraph
