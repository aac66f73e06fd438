#include "graph/base/text.hpp"

#include <rapidcheck.h>

#include "tests/support/checks.hpp"

namespace placegraph {

TEST_CASE("Words splits on case and separators") {
  CHECK(Words("CoffeeTable") == "coffee table");
  CHECK(Words(" Coffee-table__") == "coffee table");
  CHECK(Words("TV") == "tv");
  CHECK(Words("КРОВАТЬ") == "кровать");
  CHECK(Words("cafe\u0301\u00a0table") == "caf\u00e9 table");
  CHECK(Words("_ _").empty());
}

TEST_CASE("quotes hide separators") {
  using Fields = std::vector<std::string_view>;
  CHECK(SplitFields(R"("a,b",,c,d)", {","}, Quoting::kCsv, 3) == Fields{R"("a,b")", "", "c,d"});
  CHECK(SplitFields(R"(a "b,c"、d)", {",", "、"}, Quoting::kShell) == Fields{R"(a "b,c")", "d"});
  CHECK(SplitFields("'a,b': 2,, 'c, d", {","}, Quoting::kPython) == Fields{"'a,b': 2", "'c", "d"});
  CHECK(Unquote("'a'") == "a");
  CHECK(Unquote("'a\"") == "'a\"");
}

TEST_CASE("one scene in any spelling") {
  for (const char* name : {"Living Room", "living_room", "/l/living_room", "l/living_room"}) {
    CHECK(SceneKey(name) == "livingroom");
  }
  CHECK(SceneKey("/g/garage/indoor") == SceneKey("Garage (indoor)"));
}

TEST_CASE("different scenes keep different keys") {
  CHECK(SceneKey("room 1-12") != SceneKey("room 11-2"));
  CHECK(SceneKey("room 1/12") != SceneKey("room 11/2"));
  for (const char* below :
       {"level -1", "Level_-1", "level (-1)", "level \u22121", "level \u20131"}) {
    CHECK(SceneKey(below) == "level-1");
  }
  for (const char* above : {"level 1", "Level-1", "level - 1"}) CHECK(SceneKey(above) == "level1");
  CHECK(SceneKey("-2") != SceneKey("2"));
  CHECK(SceneKey("a/corridor") != SceneKey("b/corridor"));
}

TEST_CASE("Printable keeps scripts and escapes what a terminal would obey") {
  CHECK(Printable("台所") == "台所");
  CHECK(Printable("a\x1b[2J\nb\xe9") == "a\\x1b[2J\\nb\\xe9");
  CHECK(DisplayWidth("台所") == 4);
}

TEST_CASE("Reversed keeps each character whole") {
  CHECK(Reversed("出口 é1") == "1é 口出");
  CHECK(Reversed("").empty());
}

TEST_CASE("any bytes become printable UTF-8") {
  CHECK(rc::check([](const std::string& bytes) {
    const std::string shown = Printable(bytes);
    RC_ASSERT(IsUtf8(shown));
    for (const char c : shown) RC_ASSERT(static_cast<unsigned char>(c) >= 0x20);
  }));
}

}  // namespace placegraph
