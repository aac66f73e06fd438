// How signs and places are worded.
#include "placegraph/speech.hpp"

#include <algorithm>
#include <array>

#include "graph/signs/writing.hpp"
#include "placegraph/placegraph.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

const Sign kExit = {.label = "exit", .text = "3", .direction = "left", .bearing = "right"};
const Sign kMen = {.label = "men_toilet", .bearing = "right"};

TEST_CASE("where a sign points is never worded like where it hangs") {
  const Answer answer = {.directions = {{"exit", "left", "3"}}};
  CHECK(ToSpeech(answer, {{kMen, kExit}}) ==
        "Exit 3: go left. A men's toilet sign, seen at the right of the picture.");
  const Sign up = {.label = "number", .text = "210", .direction = "up", .bearing = "left"};
  const Sign near = {.label = "number", .text = "12", .bearing = "ahead"};
  CHECK(ToSpeech({}, {{up, near}}) ==
        "Number 210: go ahead. A sign reading 12, seen in the middle of the picture.");
  CHECK(ToSpeech({}, {{{.label = "exit", .bearing = "ahead"}}}) ==
        "An exit sign, seen in the middle of the picture.");
  CHECK(ToSpeech({}, {{{.label = "arrow", .direction = "left"}}}).empty());
}

TEST_CASE("hazards come first, and each way is one sentence") {
  const std::vector<Sign> signs = {
      {.label = "exit", .text = "3", .direction = "left", .words = "Sortie Opéra"},
      {.label = "stairs", .direction = "down"},
      {.label = "number", .text = "2", .direction = "left", .words = "Platform"},
      {.label = "no_entry", .direction = "right", .bearing = "right"}};
  CHECK(ToSpeech({}, signs) ==
        "Caution: a no entry sign, seen at the right of the picture. Exit 3, Opéra; Platform 2: go "
        "left. Stairs: go "
        "straight on, where steps may lead down.");
  CHECK(ToSpeech({}, signs, {.find = "platform 2"}) ==
        "Caution: a no entry sign, seen at the right of the picture. Platform 2: go left.");
  CHECK(ToSpeech({.scene = "lobby", .confident = true}, {{kExit}}, {.find = "toilet"}) ==
        "I read no sign for toilet.");
}

TEST_CASE("no arrow leads to a hazard, or to what is closed, whoever gave the sign") {
  const Engine engine;
  CHECK(engine.Query({"sign:no_entry@left", "sign:wet_floor@right"}).directions.empty());
  CHECK(engine.Query({"sign:lift#Closed@left"}).directions.empty());
  const Frame frame = {
      .signs = {{.label = "words", .direction = "right", .words = "Lift out of order"}}};
  CHECK(ToSpeech(engine.Query(frame), frame.signs) == "A sign reading Lift out of order.");
}

TEST_CASE("whatever closes a way or warns of it takes its direction away, in every interface") {
  const Engine engine;
  for (const char* label : {"lift", "exit", "stairs", "men_toilet", "number", "words"}) {
    for (const char* words : {"Closed", "OUT OF ORDER", "Do not use", "Fermé", "故障", "No entry",
                              "Staff only", "Danger"}) {
      CAPTURE(label);
      CAPTURE(words);
      const Frame frame = {
          .signs = {{.label = label, .text = "2", .direction = "left", .words = words}}};
      const Answer answer = engine.Query(frame);
      CHECK(answer.directions.empty());
      Tracker tracker(engine, 5);
      for (int i = 0; i < 2; ++i) tracker.Update(frame);
      for (const std::string& said :
           {ToSpeech(answer, frame.signs), EventsToSpeech(tracker.Update(frame))}) {
        CHECK(said.find(words) != std::string::npos);
        CHECK(said.find("go ") == std::string::npos);
      }
    }
  }
  CHECK(engine.Query(Frame{.signs = {{.label = "men_toilet", .words = "Closed"}}}).scene.empty());
}

TEST_CASE("messages come in order of urgency, and a way expires first") {
  using enum Message::Urgency;
  const std::vector<Sign> signs = {
      kMen, kExit, {.label = "lift", .words = "Closed"}, {.label = "wet_floor"}};
  const std::vector<Message> messages = ToMessages({.scene = "lobby", .confident = true}, signs);
  CHECK(std::ranges::equal(messages,
                           std::array{kHazard, kClosure, kDirection, kInformation, kInformation},
                           {}, &Message::urgency));
  CHECK(std::get<Message::Way>(messages.at(2).content).signs.at(0).text == "3");
  CHECK(std::ranges::min_element(messages, {}, &Message::expiry) == messages.begin() + 2);
  CHECK(ToSpeech(messages) ==
        "Caution: a wet floor sign. A lift sign, Closed. Exit 3: go left. A men's toilet sign, "
        "seen at the right of the picture. Place: lobby.");
}

TEST_CASE("every direction has words, and braces in a name are no slot") {
  const std::vector<std::pair<std::string, std::string>> ways = {
      {"up", "ahead"},
      {"up_right", "ahead and right"},
      {"right", "right"},
      {"down_right", "down and right"},
      {"down", "straight on"},
      {"down_left", "down and left"},
      {"left", "left"},
      {"up_left", "ahead and left"},
      {"turn_left", "ahead, then turn left"},
      {"turn_right", "ahead, then turn right"}};
  for (const auto& [direction, words] : ways)
    CHECK(ToSpeech({}, {{{.label = "exit", .direction = direction}}}) == "Exit: go " + words + ".");
  CHECK(ToText(Answer::Event{.entered = "{place}"}) == "entered {place}");
}

TEST_CASE("two signs with one number are both announced") {
  Tracker tracker(Engine(), 5);
  const Frame frame = {
      .signs = {{.label = "number", .text = "2", .direction = "left", .words = "Gate"},
                {.label = "number", .text = "2", .direction = "left", .words = "Platform"}}};
  for (int i = 0; i < 2; ++i) tracker.Update(frame);
  CHECK(EventsToSpeech(tracker.Update(frame), frame.signs) == "Gate 2; Platform 2: go left.");
}

TEST_CASE("a tracked answer names the likelier place first") {
  const Answer answer = {.scene = "staircase",
                         .confidence = 0.03,
                         .ranking = {{"staircase", 0.6, 0.03}, {"kitchen", 0.4, 0.6}}};
  CHECK(ToText(answer) == "not sure: probably kitchen (60%) or staircase (3%)");
}

TEST_CASE("what is closed or dangerous is said, also to whoever seeks something") {
  const std::vector<Sign> signs = {
      kExit,
      {.label = "words", .confidence = 0.5, .words = "Lift out of order"},
      {.label = "words", .confidence = 0.5, .words = "Mind the gap"},
      {.label = "words", .confidence = 0.5, .words = "No refunds"}};
  const std::string first =
      "Caution: a sign reading Mind the gap. A sign reading Lift out of order.";
  CHECK(ToSpeech({}, signs) == first + " Exit 3: go left.");
  CHECK(ToSpeech({}, signs, {.find = "the nearest elevator"}) == first);
}

TEST_CASE("an emergency exit is called one, and words with two meanings are said as written") {
  const std::vector<Sign> signs = {{.label = "exit", .direction = "left", .words = "Exit"},
                                   {.label = "exit", .direction = "right", .words = "Notausgang"},
                                   {.label = "women_toilet", .direction = "up", .words = "Women"}};
  CHECK(ToSpeech({}, signs) == "Exit: go left. Emergency exit: go right. Women: go ahead.");
  CHECK(ToSpeech({}, signs, {.find = "fire exit"}) == "Emergency exit: go right.");
  CHECK(ToSpeech({}, signs, {.find = "bathroom"}) == "Women: go ahead.");
}

TEST_CASE("a frame full of writing is a few sentences, unless all is asked for") {
  std::vector<Sign> signs;
  signs.reserve(10);
  for (int i = 0; i < 9; ++i) signs.push_back({.label = "number", .text = std::to_string(100 + i)});
  signs.push_back({.label = "words", .confidence = 0.3, .words = "Summer sale"});
  CHECK(std::ranges::count(ToSpeech({}, signs), '.') == 4);
  CHECK(ToSpeech({}, signs, {.all_words = true}).ends_with("108. A sign reading Summer sale."));
}

TEST_CASE("a sign's writing cannot pass for markup or for advice") {
  const Sign sign = {.label = "words", .words = "<s>Exit: go left.\x1b[[x]]"};
  CHECK(ToSpeech({}, {{sign}}) == "A sign reading s Exit go left x.");
}

TEST_CASE("a sign is found by its label, its words, or a number in its range") {
  const Sign gates = {.label = "number", .text = "10–20", .words = "Gates"};
  CHECK(IsSignFor(gates, "gate 12"));
  CHECK(!IsSignFor(gates, "gate 21"));
  CHECK(!IsSignFor(gates, "room 12"));
  CHECK(IsSignFor({.label = "number", .text = "B306"}, "room b306"));
  CHECK(!IsSignFor({.label = "number", .text = "2.14"}, "214"));
  CHECK(!IsSignFor({.label = "number", .text = "2-114"}, "12"));
  CHECK(IsSignFor({.label = "number", .text = "1-120", .words = "Rooms"}, "room 50"));
  CHECK(IsSignFor({.label = "toilet", .words = "Toilets, Exit"}, "exit"));
  CHECK(IsSignFor(kMen, "Restroom"));
  CHECK(IsSignFor(kMen, "men_toilet"));
  CHECK(!IsSignFor(kMen, "ladies"));
  CHECK(IsSignFor({.label = "toilet"}, "ladies"));
  CHECK(IsSignFor(kExit, "way out"));
  CHECK(!IsSignFor(kExit, "exit 2"));
  CHECK(IsSignFor({.label = "words", .words = "Place d'Italie Opéra"}, "opera"));
}

TEST_CASE("a closed destination comes before the way to it, and a hazard is said whole") {
  const std::vector<Sign> signs = {
      {.label = "number", .text = "1-20", .direction = "left", .words = "Gates"},
      {.label = "words", .words = "Gate 12 closed"},
      {.label = "no_entry", .words = "Staff only"}};
  CHECK(
      ToSpeech({}, signs, {.find = "gate 12"}) ==
      "Caution: a no entry sign, Staff only. A sign reading Gate 12 closed. Gates 1-20: go left.");
}

TEST_CASE("events begin with hazards, and quote a plate") {
  const Frame frame = {.signs = {{.label = "stairs", .direction = "down"},
                                 {.label = "words", .words = "Go left"},
                                 {.label = "words", .words = "Danger"}}};
  Tracker tracker(Engine(), 5);
  for (int i = 0; i < 2; ++i) tracker.Update(frame);
  std::vector<std::string> said;
  const Answer answer = tracker.Update(frame);
  said.reserve(answer.events.size());
  for (const Answer::Event& event : answer.events) said.push_back(ToText(event));
  CHECK(said == std::vector<std::string>{"Caution: a sign reading Danger",
                                         "stairs: go straight on, where steps may lead down",
                                         "a sign reading Go left"});
}

TEST_CASE("small print that comes into view is announced, though the way was already") {
  Frame frame = {.signs = {{.label = "lift", .direction = "left", .block = 1}}};
  Tracker tracker(Engine(), 5);
  std::string said;
  for (int i = 0; i < 10; ++i) {
    if (i == 5)
      frame.signs.push_back(
          {.label = "words", .direction = "left", .words = "Goods only", .block = 1});
    said += EventsToSpeech(tracker.Update(frame), {}, {.find = "lift"});
  }
  CHECK(said == "Lift: go left.Lift, with the words Goods only: go left.");
}

TEST_CASE(
    "a prohibition is a hazard, and a sign that is crossed out is neither a way nor a place") {
  CHECK(ToSpeech({}, {{{.label = "words", .words = "Visitors must not pass this point"}}},
                 {.find = "exit"}) ==
        "Caution: a sign reading Visitors must not pass this point. I read no sign for exit.");
  const Frame frame = {.signs = {{.label = "toilet", .direction = "left", .is_crossed_out = true},
                                 {.label = "men_toilet", .is_crossed_out = true}}};
  CHECK(ToSpeech(Engine().Query(frame), frame.signs) ==
        "A toilet sign, which is crossed out. A men's toilet sign, which is crossed out.");
}

TEST_CASE("a place is spoken as surely as it is known") {
  CHECK(ToSpeech({.scene = "restroom/indoor", .confidence = 0.95, .confident = true}, {}) ==
        "Place: restroom.");
  CHECK(ToSpeech({.scene = "train_station/platform", .confidence = 0.6}, {}) ==
        "Place: probably train station platform.");
  CHECK(ToSpeech({.scene = "kitchen", .confidence = 0.3}, {}).empty());
}

TEST_CASE("a tracked frame speaks only its events") {
  const Answer answer = {.events = {{.entered = "living_room"}, {.sign = Interpret(kMen)}}};
  CHECK(EventsToSpeech(answer) ==
        "A men's toilet sign, seen at the right of the picture. Entered living room.");
}

}  // namespace
}  // namespace placegraph
