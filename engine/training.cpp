#include "engine/training.hpp"

#include "query/adapt.hpp"
#include "query/fit.hpp"
#include "query/sign_evidence.hpp"

namespace placegraph {

Pack Train(const Counts& counts, std::span<const Observation> sample,
           const TrainingOptions& options) {
  static const Pack kNoBase;
  const Pack& base = options.base ? *options.base : kNoBase;
  Pack pack = {.credit = base.credit + (base.credit.empty() ? "" : "\n") + options.credit,
               .aliases = base.aliases + options.aliases,
               .sign_priors = options.sign_priors.empty() ? base.sign_priors : options.sign_priors};
  const Lexicon lexicon(pack.aliases);
  GraphBuilder builder(lexicon, base.graph);
  counts.AddTo(builder, options.min_images);
  for (const std::string& sign : SignsWithPriors(pack.sign_priors)) builder.AddObject(sign);
  pack.graph = builder.Build();

  const Vocabulary vocabulary(pack.graph, pack.aliases);
  const std::vector<Example> examples = ToExamples(vocabulary, sample);
  pack.model = (options.base ? Adapt(base, vocabulary, examples, options.effort, options.progress)
                             : Fit(vocabulary, examples, options.effort, options.progress))
                   .Encode();
  return pack;
}

Pack Train(std::vector<Observation> observations, const TrainingOptions& options) {
  Counts counts(options.aliases);
  for (Observation& observation : observations) {
    observation.objects = Totals(observation.objects);
    counts.Add(observation);
  }
  return Train(counts, observations, options);
}

}  // namespace placegraph
