#include "query/train/training.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/scenes/evidence.hpp"
#include "query/answer/taught_looks.hpp"
#include "query/model/fitted.hpp"
#include "query/model/priors.hpp"
#include "query/train/adapt.hpp"
#include "query/train/fit.hpp"
#include "query/train/scene_kinds.hpp"

namespace placegraph {

Pack Train(const Counts& counts, std::span<const Observation> sample,
           const TrainingOptions& options) {
  static const Pack kNoBase;
  const Pack& base = options.base ? *options.base : kNoBase;
  Pack pack = {.credit = base.credit + (base.credit.empty() ? "" : "\n") + options.credit,
               .aliases = base.aliases + options.aliases,
               .priors = OverridePriors(base.priors, options.priors),
               .fitted_numbers =
                   options.base ? base.fitted_numbers : std::string(embedded::FittedNumbers())};
  const Thesaurus thesaurus(pack.aliases);
  GraphBuilder builder(thesaurus, base.graph);
  counts.AddTo(builder, options.min_images);
  for (const Statement& statement : options.stated) builder.AddStatement(statement);
  for (const PriorShare& share : ParsePriors(pack.priors)) {
    if (!share.sign.empty()) builder.AddObject(share.sign);
  }
  pack.graph = builder.Build();
  if (options.base) InheritFromKinds(base.graph, pack.aliases, options.stated, pack.graph);
  pack.fitted_on = base.fitted_on;
  for (const Observation& observation : sample) {
    if (const auto hash = RecordHash(observation)) pack.fitted_on.push_back(*hash);
  }
  std::ranges::sort(pack.fitted_on);
  pack.sensors = options.base ? base.sensors : options.sensors;

  const NameResolver resolver(pack.graph, pack.aliases);
  CheckPlaces(resolver, options.new_priors.table, options.new_priors.file);
  pack.taught = TeachLooks(base.taught, sample);
  std::erase_if(pack.taught,
                [&](const TaughtLook& look) { return !resolver.FindScene(look.scene); });
  for (TaughtLook& look : pack.taught)
    look.scene = pack.graph.scenes[resolver.Scene(look.scene)].name;
  std::vector<Example> examples = ToExamples(resolver, sample);
  std::ranges::move(ToPatterns(resolver, options.stated), std::back_inserter(examples));
  Model model = options.base ? Adapt(base, resolver, examples, options.effort, options.progress)
                             : Fit(resolver, pack.sensors, examples, options.priors, options.effort,
                                   options.progress);
  // A base's model has its own table in it already.
  if (!options.priors.empty()) ApplyScenePriors(resolver, options.priors, model.log_prior);
  pack.model = model.Encode();
  return pack;
}

Pack Train(std::vector<Observation> observations, const TrainingOptions& options) {
  Counts counts(options.aliases);
  for (Observation& observation : observations) {
    observation = AsCounted(std::move(observation));
    observation.objects = Totals(observation.objects);
    counts.Add(observation);
  }
  // As the store does, each scene gives up to an equal part of the sample.
  if (observations.size() > kMaxExamples) {
    NameMap<size_t> taken;
    std::erase_if(observations, [&](const Observation& observation) {
      return ++taken[SceneKey(observation.scene)] > kMaxExamples / counts.scenes().size();
    });
  }
  return Train(counts, observations, options);
}

}  // namespace placegraph
