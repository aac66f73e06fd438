#include "engine/perception/signs/blocks.hpp"

#include "graph/signs/sign_name.hpp"
#include "placegraph/draw.hpp"
#include "placegraph/sign_meaning.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::signs {
namespace {

using Captions = std::vector<std::string>;
using Row = std::vector<std::string>;

// Signs with the layout that a faultless network would give. "#exit" is a symbol and ">left" an
// arrow.
class Signboard {
 public:
  // A block, in which each row is an entry.
  Signboard& Block(const std::vector<Row>& rows) {
    ++block_;
    for (const Row& row : rows) {
      ++row_;
      for (size_t at = 0; at < row.size(); ++at) {
        const std::string& says = row[at];
        const Mark::Kind kind = says[0] == '#'   ? Mark::Kind::kSymbol
                                : says[0] == '>' ? Mark::Kind::kArrow
                                                 : Mark::Kind::kText;
        const Patch patch = {{100.0 + 60 * static_cast<double>(at), 20.0 * row_}, 50, 10};
        Item& item = found.items.emplace_back(
            Item{{kind, patch}, says.substr(kind == Mark::Kind::kText ? 0 : 1)});
        if (item.is_text()) item.writing = ParseWriting(says);
        places_.emplace_back(block_, row_);
        scores.push_back({1, 1, 1, 0, 0});
      }
    }
    return *this;
  }

  std::vector<Sign> Signs() const {
    const auto count = static_cast<int>(places_.size());
    Layout layout = {scores, cv::Mat1f(count, count), cv::Mat1f(count, count),
                     cv::Mat1f(count, count)};
    for (int i = 0; i < count; ++i) {
      for (int j = 0; j < count; ++j) {
        layout.same_block(i, j) = places_[i].first == places_[j].first ? 1 : 0;
        layout.same_entry(i, j) = places_[i] == places_[j] ? 1 : 0;
        layout.governs(i, j) = layout.same_block(i, j);
      }
    }
    return ToSigns(found, layout);
  }

  Captions Read() const {
    Captions captions;
    for (const Sign& sign : Signs()) captions.push_back(Caption(sign));
    return captions;
  }

  Candidates found = {cv::Mat3b(300, 600)};
  std::vector<Layout::Scores> scores;

 private:
  std::vector<std::pair<int, int>> places_;
  int block_ = 0, row_ = 0;
};

Captions Read(const std::vector<Row>& rows) { return Signboard().Block(rows).Read(); }

TEST_CASE("a symbol, a number and words of one entry are one sign") {
  CHECK(Read({{">left", "#exit", "3", "Opera"}}) == Captions{"exit 3 \"Opera\" -> left"});
}

TEST_CASE("an arrow heads its own block, and blocks are numbered from the top") {
  const std::vector<Sign> signs =
      Signboard().Block({{">up"}, {"Lift"}, {"Library"}}).Block({{"Chapel"}}).Signs();
  REQUIRE(signs.size() == 3);
  CHECK((signs[0].direction == "up" && signs[1].direction == "up" && signs[2].direction.empty()));
  CHECK((signs[0].block == 1 && signs[1].block == 1 && signs[2].block == 2));
}

TEST_CASE("only left and right go together") {
  CHECK(Read({{">left", "#exit", ">right"}}) == Captions{"exit -> left", "exit -> right"});
  CHECK(Read({{">left", "#stairs", "#lift", ">right"}}) == Captions{"stairs", "lift"});
  CHECK(Read({{">left", "#exit", ">up"}}) == Captions{"exit"});
}

TEST_CASE("of two chevrons, a fainter one may be unlit") {
  const auto read = [](double left) {
    Signboard board;
    board.Block({{">left", "#exit", ">right"}});
    for (Item& item : board.found.items) item.contrast = item.says == "left" ? left : 100;
    return board.Read();
  };
  CHECK(read(90) == Captions{"exit -> left", "exit -> right"});
  CHECK(read(55) == Captions{"exit"});
  CHECK(read(20) == Captions{"exit -> right"});
}

TEST_CASE("platforms 6 and 7 are not platform 67") {
  CHECK(Read({{">up", "6", "7"}}) == Captions{"6 -> up", "7 -> up"});
}

TEST_CASE("an escalator to platform 2 is not escalator 2") {
  CHECK(Read({{">up", "#escalator", "2"}}) == Captions{"escalator -> up", "2 -> up"});
  CHECK(Read({{">up", "#lift", "Gate 12"}}) == Captions{"lift -> up", "12 \"Gate\" -> up"});
  CHECK(Read({{"#lift", "Lift 2"}}) == Captions{"lift 2 \"Lift\""});
}

TEST_CASE("a distance does not come between a gate and its number") {
  CHECK(Read({{">up", "Gate 5", "200 m"}}) == Captions{"5 \"Gate\" -> up", "\"200 m\" -> up"});
}

TEST_CASE("a phrase that is broken over lines keeps its meaning") {
  CHECK(Read({{"NO"}, {"EXIT"}}) == Captions{"\"NO EXIT\""});
  CHECK(Read({{"NOT"}, {"AN"}, {"EXIT"}}) == Captions{"\"NOT AN EXIT\""});
  CHECK(Read({{"DO NOT"}, {"ENTER"}}) == Captions{"no_entry \"DO NOT ENTER\""});
  CHECK(Read({{"WAY"}, {"OUT"}}) == Captions{"exit \"WAY OUT\""});
}

TEST_CASE("a denial or a warning takes in its block, unless it names what it is about") {
  CHECK(Read({{"Do not use"}, {">left", "stairs"}}) == Captions{"\"Do not use stairs\""});
  CHECK(Read({{"Toilets"}, {"Out of order"}}) == Captions{"\"Toilets Out of order\""});
  CHECK(Read({{"Danger"}, {"Deep"}, {"excavation"}}) == Captions{"\"Danger Deep excavation\""});
  CHECK(Read({{"No access to"}, {">left", "the roof"}}) ==
        Captions{"no_entry \"No access to the roof\""});
  CHECK(Read({{">left", "#lift", "Closed"}}) == Captions{"lift \"Closed\""});
  CHECK(Read({{"#exit", "No exit"}}) == Captions{"\"No exit\""});
  CHECK(Read({{"Lift closed"}, {">left", "Stairs"}}) ==
        Captions{"\"Lift closed\"", "stairs \"Stairs\" -> left"});
  CHECK(Read({{">left", "#no_entry"}}) == Captions{"no_entry"});
}

TEST_CASE("what is likelier misread than not is unread, and what is not there is left out") {
  Signboard wall;
  wall.Block({{">left", "Exit"}, {"Clo5ed"}, {"#toilet"}, {"77"}});
  wall.scores[2].is_right = wall.scores[3].is_right = 0.4F;
  wall.scores[4] = {0.4F, 0.4F, 1};
  CHECK(wall.Read() == Captions{"exit \"Exit\" -> left", "(unread) -> left"});
}

TEST_CASE("a block that is crossed out, mirrored or on its head gives no direction") {
  for (int fault = 0; fault < 3; ++fault) {
    Signboard wall;
    wall.Block({{">left", "#exit", "801"}});
    for (Layout::Scores& scores : wall.scores) scores.crossed_out = fault == 0 ? 1 : 0;
    wall.found.items[2].mirrored = fault == 1 ? 1 : 0;
    wall.found.items[2].upside_down = fault == 2 ? 1 : 0;
    REQUIRE(!wall.Signs().empty());
    for (const Sign& sign : wall.Signs())
      CHECK((sign.direction.empty() &&
             (sign.is_crossed_out || (sign.text.empty() && sign.may_point))));
  }
}

TEST_CASE("a column of characters gives no direction, since it may be a line on its side") {
  Signboard wall;
  wall.Block({{">up", "#exit"}, {std::string(kUnread)}});
  CHECK(wall.Signs().at(0).direction == "up");
  wall.found.items[2].is_stacked = true;
  for (const Sign& sign : wall.Signs()) CHECK((sign.direction.empty() && sign.may_point));
}

TEST_CASE("an arrow that is taped over, or stands askew to its writing, is not followed") {
  Signboard taped, askew;
  taped.Block({{">up", "Exit", "3"}}).scores[0].crossed_out = 0.9F;
  askew.Block({{">up", "Exit", "3"}}).found.items[0].patch.lean = 0.5;
  CHECK(taped.Read() == Captions{"exit 3 \"Exit\""});
  CHECK(askew.Read() == taped.Read());
}

TEST_CASE("an arrow that may be a U-turn is not followed") {
  Signboard wall;
  wall.Block({{">down", "Exit"}}).found.items[0].may_turn_back = true;
  CHECK(wall.Read() == Captions{"exit \"Exit\""});
}

TEST_CASE("a row of a directory is not here, and a door's plate is") {
  CHECK(Signboard().Block({{"Maternity"}, {"Toilets"}}).Signs().at(1).may_point);
  CHECK(!Signboard().Block({{"Room 12"}, {"Toilets"}}).Signs().at(1).may_point);
  CHECK(!Signboard().Block({{"Pharmacy"}, {"Farmacia"}}).Signs().at(1).may_point);
}

TEST_CASE("characters one above another are no numbers, unless each has a row of its own") {
  const auto read = [](const std::vector<Row>& rows) {
    Signboard wall;
    for (Item& item : wall.Block(rows).found.items) item.patch.width = 8, item.score = 1;
    return wall.Read();
  };
  CHECK(read({{"2"}, {"5"}, {"1"}}) == Captions(3, "(unread)"));
  CHECK(read({{"2", ">up"}, {"5", ">up"}}) == Captions{"2 -> up", "5 -> up"});
  CHECK(read({{"#lift"}, {"5"}}) == Captions{"lift", "5"});
}

TEST_CASE("doubtful words do not take a sure symbol with them") {
  Signboard wall;
  wall.Block({{"#exit", "Opera"}}).scores[1].is_right = 0.55F;
  CHECK(wall.Read() == Captions{"exit \"Opera\""});
}

TEST_CASE("a hazard is given on less evidence than a way") {
  for (const std::string label : {"exit", "wet_floor"}) {
    Signboard wall;
    wall.Block({{"#" + label}}).scores[0].is_right = 0.6F;
    CHECK(wall.Signs().size() == (label == "exit" ? 0 : 1));
  }
}

TEST_CASE("a page of small print with a denial stays within a sign's limit") {
  const std::vector<Row> page(14, {std::string(90, 'x') + " not"});
  const std::vector<Sign> signs = Signboard().Block(page).Signs();
  REQUIRE(signs.size() == 1);
  CHECK(Interpret(signs[0]).status == SignMeaning::Status::kDoubtful);
}

TEST_CASE("bearings divide the frame in three") {
  CHECK(Bearing(95, 300) == "left");
  CHECK(Bearing(150, 300) == "ahead");
  CHECK(Bearing(204, 300) == "right");
}

}  // namespace
}  // namespace placegraph::signs
