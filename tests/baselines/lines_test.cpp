#include "engine/baselines/subway/lines.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <random>

#include "placegraph/draw.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::signs {
namespace {

using Glyphs = std::vector<Glyph>;
using Captions = std::vector<std::string>;

// Characters 20 wide and 30 tall, 24 apart. '<' and '>' are arrows, and letters are text.
Glyphs Row(std::string_view text, int x = 100, int y = 100, int fall = 0) {
  Glyphs glyphs;
  for (const char c : text) {
    const std::string own(1, c);
    const std::string label = c == '<' ? "left" : c == '>' ? "right" : IsDigit(own) ? own : "text";
    if (c != ' ') glyphs.push_back({label, 0.999, {x, y, 20, 30}});
    x += 24;
    y += fall;
  }
  return glyphs;
}

Glyphs operator+(Glyphs a, const Glyphs& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Captions Read(const Glyphs& glyphs) {
  Captions captions;
  for (const Sign& sign : ComposeSigns(glyphs)) captions.push_back(Caption(sign));
  return captions;
}

TEST_CASE("digits join into numbers of one to four") {
  CHECK(Read(Row("7")) == Captions{"7"});
  CHECK(Read(Row("2104")) == Captions{"2104"});
  CHECK(Read(Row("21  04")) == Captions{"21", "04"});
  CHECK(Read(Row("21045")).empty());
  CHECK(Read(Row("210", 100, 100, 6)) == Captions{"210"});
}

TEST_CASE("a number's box and confidence cover its digits and its arrow") {
  const auto signs = ComposeSigns(Row("21>"));
  REQUIRE(signs.size() == 1);
  CHECK(signs[0].box == Sign::Box{100, 100, 68, 30});
  CHECK(signs[0].confidence == doctest::Approx(0.997003));
}

TEST_CASE("digits in a word are no number, but digits after one are") {
  CHECK(Read(Row("B10L0GY")).empty());
  CHECK(Read(Row("Gate 12")) == Captions{"12"});
}

TEST_CASE("one doubtful digit silences its number, and the arrow goes to nobody else") {
  Glyphs glyphs = Row("210>") + Row("45", 160, 140);
  glyphs[1].confidence = 0.4;
  CHECK(Read(glyphs) == Captions{"45"});
}

TEST_CASE("each row of a directory keeps its own arrow") {
  CHECK(Read(Row("210<") + Row("209>", 100, 140) + Row("208", 100, 180)) ==
        Captions{"210 -> left", "209 -> right", "208"});
  CHECK(Read(Row("<12   34>")) == Captions{"12 -> left", "34 -> right"});
}

TEST_CASE("an arrow under a number is that number's") {
  CHECK(Read(Row("210") + Row(">", 124, 145)) == Captions{"210 -> right"});
}

TEST_CASE("two arrows give both ways, and two alike give one") {
  CHECK(Read(Row("<12>")) == Captions{"12 -> left", "12 -> right"});
  CHECK(Read(Row(">12>")) == Captions{"12 -> right"});
}

TEST_CASE("no direction rather than a doubtful one") {
  CHECK(Read(Row("12 > 34")) == Captions{"12", "34"});
  CHECK(Read(Row("123>", 100, 100, 12)) == Captions{"123"});
  Glyphs other_plate = Row("12>");
  other_plate[2].light = false;
  CHECK(Read(other_plate) == Captions{"12", "arrow -> right"});
}

TEST_CASE("a number beside part of a digit is not read short") {
  CHECK(Read(Row("09") + Glyphs{{"2", 0.999, {78, 100, 18, 20}}}).empty());
}

TEST_CASE("a ring or a speck on its own is no sign") {
  CHECK(Read(Row("0")).empty());
  CHECK(Read(Row("0>")) == Captions{"0 -> right"});
  CHECK(Read({{"7", 1, {0, 0, 6, 10}}, {"up", 1, {90, 0, 6, 10}}}).empty());
}

TEST_CASE("small print under a large number is left out, unless it points somewhere") {
  const Glyphs headline = {{"3", 0.999, {100, 0, 55, 90}}, {"4", 0.999, {165, 0, 55, 90}}};
  CHECK(Read(headline + Row("215", 100, 200)) == Captions{"34"});
  CHECK(Read(headline + Row("215>", 100, 200)) == Captions{"34", "215 -> right"});
}

TEST_CASE("the same ink found twice, a hole in it, and digits run together count once") {
  const Glyphs again = {{"2", 0.9, {101, 101, 19, 28}},
                        {"0", 0.999, {128, 103, 12, 11}, false},
                        {"text", 0.999, {100, 100, 44, 30}}};
  CHECK(Read(Row("28") + again) == Captions{"28"});
}

TEST_CASE("any directory is read back, in whatever order its glyphs come") {
  CHECK(rc::check([](const std::vector<uint16_t>& values, unsigned seed) {
    Glyphs glyphs;
    Captions expected;
    int y = 0;
    for (const uint16_t value : values) {
      const std::string number = std::to_string(value % 10000);
      glyphs = glyphs + Row(value % 2 ? number + '>' : '<' + number, 100, y += 45);
      expected.push_back(number + (value % 2 ? " -> right" : " -> left"));
      if (expected.size() == 8) break;
    }
    std::ranges::shuffle(glyphs, std::mt19937(seed));
    RC_ASSERT(Read(glyphs) == expected);
  }));
}

}  // namespace
}  // namespace placegraph::signs
