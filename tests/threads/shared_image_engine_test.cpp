// ./dev test runs these under the thread sanitizer too.
#include <doctest/doctest.h>

#include <cstdlib>
#include <opencv2/core/utility.hpp>

#include "placegraph/see.hpp"
#include "tests/threads/all_at_once.hpp"

namespace placegraph {
namespace {

// With the downloaded models, since only they run on a thread of their own.
const ImageEngine& FullEngine() {
  static const ImageEngine kEngine = [] {
    // The sanitizer cannot see how OpenCV's pool, which was not built for it, synchronises.
    cv::setNumThreads(0);
    return ImageEngine({.models = {PLACEGRAPH_ROOT "/build/models"}, .runtime = {.threads = 2}});
  }();
  return kEngine;
}

bool LacksModels() {
  return std::getenv("CI") == nullptr &&
         !std::filesystem::exists(PLACEGRAPH_ROOT "/build/models/facebook");
}

// Long enough for a second full run to begin, which is then cut short by the reset.
std::string Follow(bool is_live) {
  const Image corridor = LoadImage(PLACEGRAPH_ROOT "/data/samples/corridor.jpg");
  ImageView top_half = corridor;
  top_half.height /= 2;
  ImageTracker tracker(FullEngine(), {.live = is_live});
  std::string said;
  for (int i = 0; i < 4; ++i) {
    const Sight sight = tracker.Update(i < 3 ? ImageView(corridor) : top_half, 0.4 * i);
    said += is_live ? EventsToSpeech(sight.answer, {}, {.find = "exit"}) : ToJson(sight);
  }
  tracker.Reset();
  return said;
}

TEST_CASE("trackers that share an image engine get what one alone gets" *
          doctest::skip(LacksModels())) {
  REQUIRE(FullEngine().missing_models().empty());
  const std::string alone = Follow(false);
  CHECK(alone.find(R"("events":[{"sign":{"sign":"exit","direction":"left")") != std::string::npos);
  for (const std::string& result : AllAtOnce(2, [] { return Follow(false); }))
    CHECK(result == alone);
}

// In a long run, the runtime's locks put the threads in order, which hides races from the
// sanitizer.
TEST_CASE("threads that start to read together get the same signs" * doctest::skip(LacksModels())) {
  const Image corridor = LoadImage(PLACEGRAPH_ROOT "/data/samples/corridor.jpg");
  const ImageEngine& engine = FullEngine();
  for (const std::string& way :
       AllAtOnce(3, [&] { return engine.ReadSigns(corridor).at(0).direction; }))
    CHECK(way == "left");
}

TEST_CASE("a live tracker speaks while its slow models run" * doctest::skip(LacksModels())) {
  CHECK(Follow(true) == "Exit 3: go left.");
}

}  // namespace
}  // namespace placegraph
