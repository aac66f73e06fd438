#include "engine/training.hpp"

#include "graph/text.hpp"
#include "query/adapt.hpp"
#include "query/fit.hpp"
#include "query/priors.hpp"

namespace placegraph {

Pack Train(const Counts& counts, std::span<const Observation> sample,
           const TrainingOptions& options) {
  static const Pack kNoBase;
  const Pack& base = options.base ? *options.base : kNoBase;
  Pack pack = {.credit = base.credit + (base.credit.empty() ? "" : "\n") + options.credit,
               .aliases = base.aliases + options.aliases,
               .priors = OverridePriors(base.priors, options.priors)};
  const Lexicon lexicon(pack.aliases);
  GraphBuilder builder(lexicon, base.graph);
  counts.AddTo(builder, options.min_images);
  for (const PriorShare& share : ParsePriors(pack.priors)) {
    if (!share.sign.empty()) builder.AddObject(share.sign);
  }
  pack.graph = builder.Build();

  const Vocabulary vocabulary(pack.graph, pack.aliases);
  if (!options.priors_file.empty()) CheckPlaces(vocabulary, options.priors, options.priors_file);
  const std::vector<Example> examples = ToExamples(vocabulary, sample);
  Model model = options.base ? Adapt(base, vocabulary, examples, options.effort, options.progress)
                             : Fit(vocabulary, examples, options.effort, options.progress);
  // A base's model has its own table in it already.
  if (!options.priors.empty()) ApplyScenePriors(vocabulary, options.priors, model.log_prior);
  pack.model = model.Encode();
  return pack;
}

Pack Train(std::vector<Observation> observations, const TrainingOptions& options) {
  Counts counts(options.aliases);
  for (Observation& observation : observations) {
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
