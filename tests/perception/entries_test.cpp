#include "engine/perception/signs/entries.hpp"

#include "placegraph/draw.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::signs {
namespace {

using Captions = std::vector<std::string>;

// Letters are 10 wide and 10 high, and a symbol is 20 by 20.
Item Text(const std::string& text, double left, double y, const char* direction = nullptr) {
  const auto width = 10 * static_cast<double>(text.size());
  Item item = {{Mark::Kind::kText, {{left + width / 2, y}, width, 10}}, text, 0.99};
  item.SetText(text);
  if (direction) item.ways = {{direction, 0.9}};
  return item;
}

Item Symbol(const std::string& label, double confidence, const char* direction = nullptr) {
  Item item = Text(label, 0, 0, direction);
  item.kind = Mark::Kind::kSymbol;
  item.writing = {};
  item.patch = {{10, 0}, 20, 20};
  item.confidence = confidence;
  return item;
}

Captions Join(const std::vector<Item>& items) {
  Captions captions;
  for (const Sign& sign : JoinEntries(items)) captions.push_back(Caption(sign));
  return captions;
}

TEST_CASE("a symbol, a number and words in a row are one sign, if they point alike") {
  CHECK(Join({Symbol("exit", 0.95, "left"), Text("3", 30, 0, "left"),
              Text("Opera", 50, 0, "left")}) == Captions{"exit 3 \"Opera\" -> left"});
  CHECK(Join({Symbol("exit", 0.95), Text("3", 30, 0, "left")}) == Captions{"exit", "3 -> left"});
}

TEST_CASE("platforms 6 and 7 are not platform 67") {
  CHECK(Join({Text("6", 0, 0, "up"), Text("7", 18, 0, "up")}) == Captions{"6 -> up", "7 -> up"});
}

TEST_CASE("an escalator to platform 2 is not escalator 2") {
  CHECK(Join({Symbol("escalator", 0.99, "up"), Text("2", 30, 0, "up")}) ==
        Captions{"escalator -> up", "2 -> up"});
  CHECK(Join({Symbol("lift", 0.99, "up"), Text("Gate 12", -80, 0, "up")}) ==
        Captions{"lift -> up", "12 \"Gate\" -> up"});
  CHECK(Join({Symbol("lift", 0.99), Text("Lift 2", 30, 0)}) == Captions{"lift 2 \"Lift\""});
}

TEST_CASE("words overrule a doubtful pictogram, and bear one out") {
  CHECK(Join({Symbol("men_toilet", 0.9), Text("Lift", -10, 20)}) == Captions{"lift \"Lift\""});
  CHECK(Join({Symbol("men_toilet", 0.6), Text("WC", 0, 20)}) == Captions{"men_toilet \"WC\""});
  CHECK(Join({Symbol("men_toilet", 0.6)}).empty());
  CHECK(Join({Symbol("exit", 0.999), Text("No exit", 30, 0)}) == Captions{"\"No exit\""});
}

TEST_CASE("a phrase that is broken over lines keeps its meaning") {
  CHECK(Join({Text("EXIT", 0, 18), Text("NO", 10, 0)}) == Captions{"\"NO EXIT\""});
  CHECK(Join({Text("NOT", 5, 0), Text("AN", 10, 18), Text("EXIT", 0, 36)}) ==
        Captions{"\"NOT AN EXIT\""});
  CHECK(Join({Text("DO NOT", 0, 0), Text("ENTER", 5, 18)}) ==
        Captions{"no_entry \"DO NOT ENTER\""});
}

TEST_CASE("a denial undoes the line or the symbol beside it, and no other") {
  CHECK(Join({Text("Do not use", 0, 0), Text("stairs", 0, 18, "left")}) ==
        Captions{"\"Do not use stairs\""});
  CHECK(Join({Text("Toilets", 0, 0), Text("Out of order", 0, 18)}) ==
        Captions{"\"Toilets Out of order\""});
  CHECK(Join({Symbol("lift", 0.99), Text("Closed", 30, 0)}) == Captions{"\"Closed\""});
  CHECK(Join({Text("Lift closed", 0, 0), Text("Stairs", 0, 18, "left")}) ==
        Captions{"\"Lift closed\"", "stairs \"Stairs\" -> left"});
}

TEST_CASE("a warning points nowhere") {
  CHECK(Join({Symbol("no_entry", 0.99, "left")}) == Captions{"no_entry"});
}

TEST_CASE("bearings divide the frame in three") {
  std::vector<Sign> signs = {
      {.box = {0, 0, 190, 9}}, {.box = {0, 0, 300, 9}}, {.box = {200, 0, 9, 9}}};
  SetBearings(signs, 300);
  CHECK(signs[0].bearing == "left");
  CHECK(signs[1].bearing == "ahead");
  CHECK(signs[2].bearing == "right");
}

}  // namespace
}  // namespace placegraph::signs
