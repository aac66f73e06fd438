// Times the built-in pictogram model against the CNN of Almeida et al. 2019: both on ONNX Runtime,
// with one thread, from an 80-pixel crop to scores. Untrained weights take as long as any.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <opencv2/core.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/signs/pictogram_network.hpp"

namespace {

// The median processor time of a call, in milliseconds.
template <typename Action>
double Milliseconds(int calls, Action action) {
  std::vector<std::clock_t> times;
  for (int i = 0; i < calls; ++i) {
    const std::clock_t start = std::clock();
    action();
    times.push_back(std::clock() - start);
  }
  std::ranges::sort(times);
  return 1000.0 * times[calls / 2] / CLOCKS_PER_SEC;
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace placegraph;
  using namespace placegraph::signs;
  if (argc != 3) {
    fmt::print(stderr, "usage: pictogram_speed PAPER_CNN.onnx IMAGE \n");
    return 2;
  }
  cv::setNumThreads(1);
  const cv::Mat crop = Resize(ReadImageFile(argv[2]), {80, 80});
  const Session paper = Runtime({.threads = 1}).FromFile(argv[1]);
  const PictogramNetwork ours(Runtime(), NetworkSize::kLarge);
  const double slow = Milliseconds(51, [&] {
    paper.Run(StandardisedBlob(Resize(crop, {64, 64})));
  });
  const double fast = Milliseconds(501, [&] { ours.Classify(crop); });
  fmt::print(R"({{"paper": {}, "ours": {}}})", slow / 1000, fast / 1000);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
