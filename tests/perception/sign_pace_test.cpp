#include "engine/perception/sign_pace.hpp"

#include "placegraph/placegraph.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

struct Heard {
  int readings = 0;
  std::vector<int> announced, directed;  // The numbers of the frames.
};

// `is_shown` says whether an exit to the left is in each of 60 frames.
Heard Follow(double rate, const std::function<bool(int)>& is_shown) {
  Heard heard;
  SignPace pace;
  Tracker tracker(Engine(), rate);
  for (int frame = 0; frame < 60; ++frame) {
    const auto read = [&] {
      ++heard.readings;
      return std::vector<Sign>(is_shown(frame) ? 1 : 0, {.label = "exit", .direction = "left"});
    };
    const Answer answer = tracker.Update(Frame{.signs = pace.Update(1 / rate, read).evidence});
    if (!answer.events.empty()) heard.announced.push_back(frame);
    if (!answer.directions.empty()) heard.directed.push_back(frame);
  }
  return heard;
}

}  // namespace

TEST_CASE("signs are read five times a second, or in every frame of a slower stream") {
  for (const auto& [rate, readings] : {std::pair(60, 5), {30, 10}, {10, 30}, {5, 60}, {2, 60}})
    CHECK(Follow(rate, [](int) { return false; }).readings == readings);
}

TEST_CASE("a reading that is carried over is no second witness") {
  CHECK(Follow(30, [](int frame) { return frame < 12; }).announced.empty());
}

TEST_CASE("a sign is announced at its third reading, and its direction does not flicker") {
  const Heard heard = Follow(30, [](int frame) { return frame < 18; });
  CHECK(heard.announced == std::vector{12});
  CHECK(heard.directed == std::vector{12, 13, 14, 15, 16, 17});
}

TEST_CASE("a sign that every other reading misses is still announced") {
  CHECK(Follow(30, [](int frame) { return frame % 12 == 0; }).announced == std::vector{24});
}

}  // namespace placegraph
