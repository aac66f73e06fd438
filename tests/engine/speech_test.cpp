#include "placegraph/speech.hpp"

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

const Sign kExit = {.label = "exit", .text = "3", .direction = "left", .bearing = "right"};
const Sign kMen = {.label = "men_toilet", .bearing = "right"};

TEST_CASE("where a sign points is never worded like where it hangs") {
  const Answer answer = {.directions = {{"exit", "left", "3"}}};
  CHECK(ToSpeech(answer, {{kExit, kMen}}) == "Exit 3: go left. Men's toilet, on your right.");
  const Sign up = {.label = "number", .text = "210", .direction = "up", .bearing = "left"};
  const Sign near = {.label = "number", .text = "12", .bearing = "ahead"};
  CHECK(ToSpeech({}, {{up, near}}) == "Number 210: go ahead. Number 12, in front of you.");
}

TEST_CASE("a place is spoken as surely as it is known") {
  CHECK(ToSpeech({.scene = "restroom/indoor", .confidence = 0.95, .confident = true}, {}) ==
        "Place: restroom.");
  CHECK(ToSpeech({.scene = "train_station/platform", .confidence = 0.6}, {}) ==
        "Place: probably train station platform.");
  CHECK(ToSpeech({.scene = "kitchen", .confidence = 0.3}, {}).empty());
}

TEST_CASE("a tracked frame speaks only its events") {
  const Answer answer = {.events = {{.entered = "living_room"}, {.sign = {"men_toilet"}}}};
  CHECK(EventsToSpeech(answer, {{kExit, kMen}}) ==
        "Entered living room. Men's toilet, on your right.");
}

}  // namespace
}  // namespace placegraph
