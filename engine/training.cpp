#include "engine/training.hpp"

#include "query/fit.hpp"

namespace placegraph {

Pack Train(const Counts& counts, std::span<const Observation> sample,
           const TrainingOptions& options) {
  Pack pack = {options.credit, options.aliases};
  pack.graph = counts.ToGraph(Lexicon(pack.aliases), {}, options.min_images);
  const Vocabulary vocabulary(pack.graph, pack.aliases);
  pack.model =
      Fit(vocabulary, ToExamples(vocabulary, sample), options.effort, options.progress).Encode();
  return pack;
}

Pack Train(std::vector<Observation> observations, const TrainingOptions& options) {
  Counts counts;
  for (Observation& observation : observations) {
    observation.objects = Totals(observation.objects);
    counts.Add(observation);
  }
  return Train(counts, observations, options);
}

}  // namespace placegraph
