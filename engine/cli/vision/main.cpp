#include <malloc.h>

#include <opencv2/core/utils/logger.hpp>

#include "engine/cli/common/tracking.hpp"
#include "engine/cli/either/commands.hpp"
#include "engine/cli/map/commands.hpp"
#include "engine/cli/vision/commands.hpp"

int main(int argc, char** argv) {
  using namespace placegraph::cli;
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
#ifdef __GLIBC__
  // Reuse each frame's buffers: getting them back from the kernel took a fifth of the time.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
  std::vector<CommandEntry> commands = {
      {kSee.name, kSee.summary, kSee.example, [] { return MakeSee(/*is_guide=*/false); }},
      {kGuide.name, kGuide.summary, kGuide.example, [] { return MakeSee(/*is_guide=*/true); }},
      {kServe.name, kServe.summary, kServe.example, MakeServe},
      kModels,
      {"models list", "Show each model's size, licence and state", "models list", MakeModelsList},
      {"models get", "Fetch them, as for a robot that has no network",
       "models get --models robot-models", MakeModelsGet},
      kSigns,
      {"signs classify", "Name one cropped pictogram, digit or arrow in each image",
       "signs classify data/samples/signs/exit.jpg", MakeSignsClassify},
      {"signs train", "Train one of the papers' methods on your own images",
       "signs train photos/ -o mine.signs", MakeSignsTrain},
      {"signs evaluate", "Measure a sign model or method on labelled images",
       "signs evaluate photos/ --method hog-svm --folds 10", MakeSignsEvaluate},
      {"signs read", "Find and read every sign in whole frames", "signs read corridor.jpg",
       MakeSignsRead},
  };
  const std::shared_ptr<MediaReader> media = MakeMediaReader();
  commands.insert(commands.end(),
                  {IngestEntry(media), EvaluateEntry(media), WhereEntry(media), RouteEntry(media)});
  std::ranges::move(MapCommands(media), std::back_inserter(commands));
  return Main(commands, argc, argv);
}
