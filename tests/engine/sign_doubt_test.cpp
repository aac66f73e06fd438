// The words that go with a way, and what puts it in doubt.
#include "placegraph/placegraph.hpp"
#include "placegraph/speech.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

TEST_CASE("words beside a way that are not understood are said with it, and with no other") {
  const std::vector<Sign> signs = {
      {.label = "lift", .direction = "right", .words = "Lift", .block = 1},
      {.label = "words", .direction = "right", .words = "Being refurbished", .block = 1},
      {.label = "exit", .direction = "left", .block = 2}};
  CHECK(ToSpeech({}, signs, {.find = "lift"}) ==
        "Lift, with the words Being refurbished: go right.");
  CHECK(ToSpeech({}, signs, {.find = "exit"}) == "Exit: go left.");
  CHECK(ToSpeech({}, signs) == "Lift; Being refurbished: go right. Exit: go left.");
}

TEST_CASE("a notice that names nothing puts in doubt the ways that it hangs near") {
  const Sign exit = {.label = "exit", .box = {100, 100, 80, 40}, .direction = "right", .block = 1};
  const auto said = [&](Box box) {
    const Sign notice = {.label = "words", .box = box, .words = "CLOSED", .block = 2};
    return ToSpeech({}, {{exit, notice}}, {.find = "exit"});
  };
  for (const Box near : {Box{100, 160, 200, 40}, {100, 20, 200, 40}, {240, 200, 200, 40}})
    CHECK(said(near) ==
          "Exit, with the words CLOSED: its arrow points right, but other writing may close that "
          "way.");
  CHECK(said({100, 240, 200, 40}) ==
        "Exit: its arrow points right, but other writing may close that way.");
  for (const Box far : {Box{100, 400, 200, 40}, {500, 100, 200, 40}, {}})
    CHECK(said(far) == "Exit: go right.");
}

TEST_CASE("a line that was parted from its way is still said with it") {
  const auto said = [](int top, const std::string& direction) {
    const std::vector<Sign> signs = {
        {.label = "lift", .box = {100, 100, 80, 40}, .direction = "left", .block = 1},
        {.label = "words",
         .box = {100, top, 200, 20},
         .direction = direction,
         .words = "Goods",
         .block = 2}};
    return ToSpeech({}, signs, {.find = "lift"});
  };
  CHECK(said(170, "") == "Lift, with the words Goods: go left.");
  CHECK(said(190, "") == "Lift: go left.");
  CHECK(said(170, "right") == "Lift: go left.");
}

TEST_CASE("a remark with a number is said with its way, and the next gate is not") {
  const auto said = [](const std::string& words) {
    const std::vector<Sign> signs = {
        {.label = "number", .text = "1-20", .direction = "left", .words = "Gates", .block = 1},
        {.label = "number", .text = "30", .direction = "left", .words = words, .block = 1}};
    return ToSpeech({}, signs, {.find = "gate 12"});
  };
  CHECK(said("moved to gate") == "Gates 1-20, with the words moved to gate 30: go left.");
  CHECK(said("Gate") == "Gates 1-20: go left.");
}

TEST_CASE("a toilet is said with the line that tells whose it is") {
  const std::vector<Sign> signs = {
      {.label = "toilet", .direction = "right", .words = "Toilets", .block = 1},
      {.label = "women_toilet", .direction = "right", .words = "Ladies", .block = 1}};
  CHECK(ToSpeech({}, signs, {.find = "men's toilet"}) ==
        "Toilet, with the words Ladies: go right.");
  const Sign joined = {.label = "women_toilet", .direction = "right", .words = "Toilets Ladies"};
  CHECK(!IsSignFor(joined, "men's toilet"));
  CHECK(IsSignFor(joined, "toilet"));
  CHECK(!IsSignFor({.label = "toilet", .words = "Toilets Women only"}, "men's toilet"));
}

TEST_CASE("writing that cannot be read makes a way doubtful, in every interface") {
  const Frame frame = {
      .signs = {{.label = "exit", .direction = "right", .block = 1},
                {.label = "words", .direction = "right", .block = 1, .has_unread = true}}};
  const std::string said = "Exit: its arrow points right, but other writing may close that way.";
  const Engine engine;
  CHECK(engine.Query(frame).directions.empty());
  CHECK(ToSpeech(engine.Query(frame), frame.signs) == said);
  Tracker tracker(engine, 5);
  for (int i = 0; i < 2; ++i) tracker.Update(frame);
  CHECK(EventsToSpeech(tracker.Update(frame), {}, {.find = "exit"}) == said);

  const std::span unread = std::span(frame.signs).last(1);
  CHECK(ToSpeech({}, unread) == "A sign that I cannot read has an arrow that points right.");
  CHECK(ToSpeech({}, unread, {.find = "exit"}) ==
        "I found no sign for exit, but there is one that I cannot read.");
}

TEST_CASE("a denial in a way's block puts it in doubt, unless it is about something else") {
  const auto ways = [](Sign line) {
    line.block = 1;
    const Frame frame = {.signs = {{.label = "exit", .direction = "left", .block = 1}, line}};
    return Engine().Query(frame).directions.size();
  };
  for (const char* words : {"Closed", "Do not use", "No exit", "Kein Ausgang", "Выхода нет"})
    CHECK_MESSAGE(ways({.label = "words", .words = words}) == 0, words);
  CHECK(ways({.label = "arrow", .direction = "left", .is_crossed_out = true}) == 0);
  CHECK(ways({.label = "exit", .words = "Closed"}) == 0);
  for (const char* words : {"Lift closed", "Atención al cliente", "Embarque no piso 2"})
    CHECK_MESSAGE(ways({.label = "words", .words = words}) == 1, words);
  CHECK(ways({.label = "lift", .words = "Closed"}) == 1);
}

TEST_CASE("a notice that closes a kind of way puts each of them in doubt, wherever it hangs") {
  const auto ways = [](const char* words) {
    const Frame frame = {.signs = {{.label = "exit", .direction = "left", .block = 1},
                                   {.label = "words", .words = words, .block = 2}}};
    return Engine().Query(frame).directions.size();
  };
  for (const char* words : {"This exit is closed", "Sortie fermée"})
    CHECK_MESSAGE(ways(words) == 0, words);
  for (const char* words : {"Not an exit", "Exit 4 closed", "Lift out of order", "Closed"})
    CHECK_MESSAGE(ways(words) == 1, words);
}

TEST_CASE("a way in JSON has the words beside it") {
  const Frame frame = {.signs = {{.label = "lift", .direction = "left", .block = 1},
                                 {.label = "words", .words = "Goods only", .block = 1}}};
  CHECK(ToJson(Engine().Query(frame)).find(R"("direction":"left","beside":["Goods only"]})") !=
        std::string::npos);
}

}  // namespace
}  // namespace placegraph
