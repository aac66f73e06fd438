#include <algorithm>

#include "placegraph/see.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

const ImageEngine& FastEngine() {
  static const ImageEngine kEngine({.fast = true});
  return kEngine;
}

// Its panel reads: exit 3 to the left, toilets to the right, gates 10-14 ahead.
Image Corridor() { return LoadImage(PLACEGRAPH_ROOT "/data/samples/corridor.jpg"); }

constexpr std::string_view kCorridorWays =
    "Exit 3: go left. Toilet: go right. Gates 10-14: go ahead.";

// The walk shows a wall, then the corridor for `seconds`, then the wall again. Returns all that is
// said of its signs, and checks that a Tracker that is given the same frames announces the same.
std::string SaidOnWalk(double rate, double seconds) {
  const Image corridor = Corridor();
  const std::vector<uint8_t> grey(size_t{64} * 48, 128);
  const ImageView wall = {grey.data(), 64, 48, 0, ImageView::Format::kGrey};
  ImageTracker from_images(FastEngine());
  Tracker from_frames(FastEngine().engine());
  std::string said;
  for (int i = 0; i / rate < seconds + 1; ++i) {
    const double t = i / rate;
    const Sight sight = from_images.Update(t >= 0.5 && t < 0.5 + seconds ? corridor : wall, t);
    CHECK(ToJson(from_frames.Update(sight.frame)) == ToJson(sight.answer));
    said += EventsToSpeech(sight.answer);
  }
  return said;
}

}  // namespace

TEST_CASE("an image engine reads a panel as a sign reader does, and names the place") {
  const Sight sight = FastEngine().See(Corridor());
  CHECK(ToSpeech(sight).starts_with(kCorridorWays));
  CHECK(sight.answer.scene == "corridor");
  CHECK(sight.signs == SignReader().Read(Corridor()));
  CHECK(sight.signs == FastEngine().ReadSigns(Corridor()));
}

TEST_CASE("a sign that is in view for 0.8 s is announced once, at any rate and by any front end") {
  for (const double rate : {5.0, 6.0, 7.5, 12.5, 30.0})
    CHECK(SaidOnWalk(rate, 0.8) == kCorridorWays);
}

TEST_CASE("a reading that is carried over twelve frames is still only two readings") {
  CHECK(SaidOnWalk(30, 0.4).empty());
}

TEST_CASE("a device that the runtime lacks gives the CPU's answers and one note") {
  std::vector<std::string> notes;
  const auto notify = [&](const std::string& note) { notes.push_back(note); };
  const ImageEngine engine({.fast = true, .runtime = {1, "QNN", notify}});
  CHECK(ToJson(engine.See(Corridor())) == ToJson(FastEngine().See(Corridor())));
  REQUIRE(notes.size() == 1);
  CHECK(notes[0].starts_with("Running on the CPU, since QNN cannot be used"));
  for (const char* device : {"gpu", "", "cuda:", "cuda:x", "cuda:-1", "cpu:1"})
    CheckFails(Error::Kind::kBadOption, "no device",
               [&] { SignReader({.runtime = {.device = device}}); });
  CheckFails(Error::Kind::kBadOption, "threads", [] { SignReader({.runtime = {.threads = -1}}); });
}

TEST_CASE("a sign that is closed does not become an open one as an object") {
  CHECK(ToObject(Sign{.label = "lift", .direction = "left", .words = "Closed"}).score == 0);
  CHECK(ToObject(Sign{.label = "lift", .direction = "left", .words = "Lift"}) ==
        Object{"sign:lift@left"});
  CHECK(ToObject(Sign{.label = "no_entry"}) == Object{"sign:no_entry"});
}

}  // namespace placegraph
