#include "query/answer/classifier.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graph/base/fail.hpp"
#include "query/answer/confidence.hpp"
#include "query/answer/cues.hpp"
#include "query/answer/learned_scorer.hpp"
#include "query/answer/paper_scorer.hpp"
#include "query/answer/taught_looks.hpp"

namespace placegraph {
namespace {

// Unlisted scenes keep some weight, so evidence for them lowers confidence if the list is wrong.
constexpr float kUnlistedWeight = 0.3F;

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

// A custom label list may equal a fitted sensor's, as a COCO detector's names file does.
SensorId FindSensorWithSameLabels(const NameResolver& resolver, std::span<const std::string> fitted,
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
    sensor = FindSensorWithSameLabels(resolver, pack.sensors, *unfitted);
  }
  Model model = Model::Decode(pack.model, graph, pack.sensors.size());
  SignEvidence signs(resolver, hierarchy, pack.priors, model.log_prior);
  const bool is_coco = sensor != kNoSensor && sensor == FindSensor(pack.sensors, "coco");
  auto scorer = std::make_unique<LearnedScorer>(std::move(model), std::move(signs), sensor, listed,
                                                fitted, is_coco);
  if (unfitted && sensor == kNoSensor) scorer->CountAbsences(graph, *unfitted);
  return scorer;
}

}  // namespace

size_t RankingLength(Detail detail) {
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
      unknown_scene_(graph_, fitted_),
      is_paper_(options.method == Method::kPaper),
      has_sensor_(!options.sensor.empty() || !options.labels.empty()),
      scorer_(MakeScorer(resolver_, hierarchy_, pack, options, selection_.listed, fitted_)),
      looks_(resolver_, fitted_, ranker_.is_possible(), scorer_->prior()),
      taught_(std::move(pack.taught)) {
  if (!options.building.empty()) {
    if (is_paper_) Fail(kBadOption, "the paper's method has no prior, so it takes no `building`");
    named_ratios_ = building_kinds().Ratios(building_kinds().Named(options.building));
  }
  for (const SceneId listed : selection_.listed) {
    for (const std::string& key : OtherSceneKeys(graph_.scenes[listed].name)) {
      const auto other = resolver_.FindExactScene(key);
      if (other && !is_paper_ && ranker_.is_possible()[*other] == 0)
        synonyms_.emplace_back(*other, listed);
    }
  }
}

const Classifier::BuildingPriors& Classifier::Buildings() const {
  std::call_once(has_buildings_, [&] {
    const BuildingKinds kinds(resolver_, hierarchy_, scorer_->prior());
    buildings_ =
        std::make_unique<BuildingPriors>(BuildingPriors{kinds, kinds.Ratios(kinds.usual())});
  });
  return *buildings_;
}

Answer Classifier::Query(const Evidence& evidence, Detail detail) const {
  thread_local FrameScores scored;
  return Query(evidence, detail, scored);
}

Answer Classifier::Query(const Evidence& evidence, Detail detail, FrameScores& scored) const {
  Answer answer;
  Weigh(evidence, scored, answer);
  if (!scored.is_scored) return answer;
  Conclude(scored, answer);
  const std::span<const SceneId> best =
      ranker_.Rank(scored.scores, scored.probabilities, RankingLength(detail), answer);
  if (detail.explain) Explain(scored, best, answer);
  return answer;
}

void Classifier::Weigh(const Evidence& evidence, FrameScores& scored, Answer& answer,
                       std::span<const float> building) const {
  GatherCues(resolver_, evidence, /*exact=*/is_paper_, scored.cues, answer);
  std::vector<Look> with_taught;
  std::span<const Look> looks = evidence.looks;
  if (!taught_.empty()) looks = with_taught = WithTaughtLooks(taught_, evidence.views, looks);
  scored.look_share =
      looks_.Weigh(is_paper_ ? std::span<const Look>() : looks, scored.look, answer);
  if (building.empty() && !scored.look.empty() && may_infer_building())
    building = Buildings().usual_ratios;
  scored.building = building.empty() ? named_ratios_ : building;
  if (is_paper_ && !evidence.looks.empty()) answer.ignored.emplace_back("look");
  GatherPlates(resolver_, is_paper_ ? std::span<const SignMeaning>() : evidence.signs,
               scored.plates);
  const bool has_look_or_plate = !scored.look.empty() || !scored.plates.empty();
  scored.is_scored = (!scored.cues.empty() || has_look_or_plate) && !ranker_.possible().empty();
  if (!scored.is_scored) return;
  scorer_->Score(scored);
  if (ranker_.possible().size() < graph_.scenes.size()) RestrictToPossible(scored);
  // A look already allows for unknown scenes, and a supporting sign rules them out.
  if (!is_paper_ && scored.look.empty() && scored.signs != SignsRole::kSupporting &&
      unknown_scene_.IsSignificant(answer.ignored.size()))
    DiscountForUnknownScene(scored, answer.ignored.size());
}

void Classifier::Conclude(FrameScores& scored, const Answer& answer) const {
  if (!scored.is_scored || is_paper_) return;
  std::call_once(has_families_, [&] {
    families_ =
        std::make_unique<SceneFamilies>(resolver_, ranker_.is_possible(), selection_.listed);
  });
  // A sign has named its scene exactly.
  if ((!scored.look.empty() || !scored.building.empty()) && scored.signs != SignsRole::kSupporting)
    families_->Join(scored);
  // Users who taught both a bedroom and a hotel room from their own labels want them told apart.
  const SceneId winner = scored.Winner();
  const float chance = graph_.scenes[winner].is_stated ? families_->ChanceOfWinner(scored)
                                                       : scored.probabilities[winner];
  scored.terms = TermsOfConfidence(resolver_, scored, chance, answer.ignored.size(), has_sensor_);
  ApplyConfidence(fitted_.confidence, scored);
}

void Classifier::DiscountForUnknownScene(FrameScores& scored, size_t unknown_names) const {
  const float odds = unknown_scene_.Odds(scored.cues, unknown_names, scored.Winner()) *
                     (selection_.listed.empty() ? 1 : kUnlistedWeight);
  simd::Floats& probabilities = scored.probabilities;
  simd::Run([&] { simd::Scale(probabilities.data(), 1 / (1 + odds), probabilities.size()); });
}

bool Classifier::WasFittedOn(const Observation& observation) const {
  const std::optional<uint32_t> hash = RecordHash(observation);
  return hash && std::ranges::binary_search(fitted_on_, *hash);
}

void Classifier::RestrictToPossible(FrameScores& scored) const {
  const simd::Floats& is_possible = ranker_.is_possible();
  simd::Floats& probabilities = scored.probabilities;
  for (const auto& [unlisted, listed] : synonyms_) {
    if (probabilities[listed] > 0)
      scored.scores[listed] += std::log1p(probabilities[unlisted] / probabilities[listed]);
    probabilities[listed] += std::exchange(probabilities[unlisted], 0);
  }
  const float inside = simd::Dot(probabilities.data(), is_possible.data(), probabilities.size());
  const float scale = 1 / (inside + kUnlistedWeight * std::max(0.F, 1 - inside));
  for (size_t i = 0; i < probabilities.size(); i += simd::kLanes) {
    simd::At(probabilities.data(), i) *= scale * simd::At(is_possible.data(), i);
  }
}

void Classifier::Explain(const FrameScores& scored, std::span<const SceneId> best,
                         Answer& answer) const {
  const auto add = [&](const std::string& name, const auto& contribution) {
    const auto own = contribution(best[0]);
    answer.evidence.push_back({name, own, own - (best.size() > 1 ? contribution(best[1]) : 0)});
  };
  for (size_t cue = 0; cue < scored.cues.size(); ++cue) {
    add(graph_.objects[scored.cues[cue].object].name,
        [&](SceneId scene) { return scorer_->Contribution(scored, cue, scene); });
  }
  if (!scored.plates.empty())
    add("plate", [&](SceneId scene) { return scorer_->ContributionOfPlates(scored, scene); });
  if (!scored.look.empty()) add("look", [&](SceneId scene) { return scored.look[scene]; });
  std::ranges::stable_sort(answer.evidence, std::greater(), &Answer::Contribution::for_scene);
}

}  // namespace placegraph
