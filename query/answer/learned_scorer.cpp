#include "query/answer/learned_scorer.hpp"

#include <algorithm>
#include <cmath>

#include "query/answer/cues.hpp"
#include "query/model/priors.hpp"

namespace placegraph {
namespace {

// How far a listed scene's log-prior moves to the commonest one's.
constexpr float kPriorLevelling = 0.8F;
// The recall of a sensor that the model was not fitted for.
constexpr double kAssumedRecall = 0.3;
// The scene classifier sees the same objects as a detector, so their evidence is discounted. This
// is the default for sensors with no fitted discount.
constexpr float kObjectsBesideLook = 0.7F;
// Evidence is significant if it changes a scene's probability by this factor.
constexpr float kSignificantRatio = 3;

}  // namespace

LearnedScorer::LearnedScorer(Model model, SignEvidence signs, SensorId sensor,
                             std::span<const SceneId> listed, const Fitted& fitted, bool is_coco)
    : model_(std::move(model)),
      signs_(std::move(signs)),
      sensor_(sensor),
      objects_beside_look_(is_coco ? fitted.coco_beside_look : kObjectsBesideLook),
      prior_beside_look_(fitted.prior_beside_look) {
  model_.network.Densify();
  float highest = simd::kImpossible;
  for (const SceneId scene : listed) highest = std::max(highest, model_.log_prior[scene]);
  for (const SceneId scene : listed) {
    model_.log_prior[scene] += kPriorLevelling * (highest - model_.log_prior[scene]);
  }
  prior_ = PriorChances(model_.log_prior, model_.network.scenes);
  shift_.resize(model_.log_share.size());
  simd::AddScaled(shift_.data(), -1, model_.log_share.data(), shift_.size());
}

void LearnedScorer::CountAbsences(const Graph& graph, const Sensor& custom) {
  presence_.resize(graph.objects.size());
  for (const ObjectId label : custom.labels) {
    for (const Occurrence edge : graph.Occurrences(label)) {
      const auto images = static_cast<double>(graph.scenes[edge.scene].EffectiveImages());
      const double presence = edge.chance * images / (images + 2);
      const auto missed = static_cast<float>(std::log1p(-kAssumedRecall * presence));
      shift_[edge.scene] += missed;
      presence_[label].push_back({edge.scene, -missed});
    }
  }
}

float LearnedScorer::WeightOfObjects(const FrameScores& scored) const {
  return std::lerp(1.F, objects_beside_look_, scored.look_share);
}

void LearnedScorer::AddLook(FrameScores& scored) const {
  const float objects = WeightOfObjects(scored),
              prior = std::lerp(1.F, prior_beside_look_, scored.look_share);
  const auto log_prior = [&](size_t scene) {
    return std::max(model_.log_prior[scene], kMinLogPrior);
  };
  const float prior_in_score =
      std::ranges::all_of(scored.cues, &Cue::is_sign) ? 1 : WeightOfPrior(Sharpness(scored));
  double expected = 0, all = 0;
  for (size_t scene = 0; scene < model_.network.scenes; ++scene) {
    const float chance = std::exp(prior * log_prior(scene));
    expected += chance * std::exp(scored.look[scene]);
    all += chance;
  }
  // Looks that add up to 15% decide only 15% of the answer, however common their scenes.
  const auto scale = static_cast<float>(scored.look_share * all / expected);
  for (size_t scene = 0; scene < model_.network.scenes; ++scene) {
    float &score = scored.scores[scene], &look = scored.look[scene];
    look = std::log(scale * std::exp(look) + (1 - scored.look_share));
    score = prior * log_prior(scene) + objects * (score - prior_in_score * log_prior(scene)) + look;
  }
}

float LearnedScorer::Sharpness(const FrameScores& scored) const {
  return model_.sharpness[sensor_ * kListSizes + ListSize(scored.cues.size())];
}

void LearnedScorer::Score(FrameScores& scored) const {
  const size_t width = model_.network.width;
  scored.pass.SetInputs(scored.cues);
  scored.probabilities.resize(width);
  simd::Run([&] {
    model_.network.Forward(sensor_, scored.pass);
    scored.scores.swap(scored.pass.scores);
    float* const scores = scored.scores.data();
    simd::AddScaled(scores, 1, shift_.data(), width);
    for (size_t i = 0; !presence_.empty() && i < scored.cues.size(); ++i) {
      for (const simd::Term term : presence_[scored.cues[i].object])
        scores[term.row] += term.weight;
    }
    simd::Scale(scores, Sharpness(scored), width);
    simd::AddScaled(scores, WeightOfPrior(Sharpness(scored)), model_.log_prior.data(), width);
  });
  if (std::ranges::all_of(scored.cues, &Cue::is_sign)) {
    std::copy_n(model_.log_prior.begin(), model_.network.scenes, scored.scores.begin());
  }
  if (!scored.look.empty()) AddLook(scored);
  const float power = std::lerp(1.F, prior_beside_look_, scored.look_share);
  for (size_t scene = 0; scene < scored.building.size(); ++scene)
    scored.scores[scene] += power * std::log(scored.building[scene]);
  simd::Run([&] { simd::Softmax(scored.scores.data(), scored.probabilities.data(), width); });
  scored.signs = SignsRole::kNeutral;
  if (!scored.plates.empty() || std::ranges::any_of(scored.cues, &Cue::is_sign)) AddSigns(scored);
}

void LearnedScorer::AddSigns(FrameScores& scored) const {
  const simd::Floats scores_before = scored.scores, chances_before = scored.probabilities;
  bool has_sure_sign = !scored.plates.empty();
  for (const Cue& cue : scored.cues) {
    if (!cue.is_sign) continue;
    has_sure_sign = has_sure_sign || cue.trust > kGuessTrust;
    std::ranges::transform(signs_.LogRatios(cue), scored.scores, scored.scores.begin(),
                           std::plus());
  }
  for (const Plate& plate : scored.plates)
    scored.scores[plate.scene] += static_cast<float>(ContributionOfPlates(scored, plate.scene));
  simd::Softmax(scored.scores.data(), scored.probabilities.data(), model_.network.width);

  const SceneId winner = scored.Winner();
  if (kSignificantRatio * chances_before[winner] < prior_[winner]) {
    scored.signs = SignsRole::kDisputed;
  } else if (has_sure_sign &&
             scored.scores[winner] - scores_before[winner] > std::log(kSignificantRatio)) {
    scored.signs = SignsRole::kSupporting;
  }
}

// One plate raises its scene's probability to its trust. Several share it, as on a directory.
double LearnedScorer::ContributionOfPlates(const FrameScores& scored, SceneId scene) const {
  const auto plate = std::ranges::find(scored.plates, scene, &Plate::scene);
  if (plate == scored.plates.end()) return 0;
  const double trust = plate->trust / static_cast<double>(scored.plates.size());
  return std::log1p(trust / (1 - trust) / prior_[scene]);
}

double LearnedScorer::Contribution(const FrameScores& scored, size_t cue, SceneId scene) const {
  if (scored.cues[cue].is_sign) return signs_.LogRatios(scored.cues[cue])[scene];
  return WeightOfObjects(scored) * Sharpness(scored) *
         model_.network.Contribution(scored.pass, cue, scene);
}

}  // namespace placegraph
