#include <rapidcheck.h>

#include <algorithm>

#include "graph/signs/writing.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

std::string Parts(std::string_view line) {
  const Writing writing = ParseWriting(line);
  return writing.label + '|' + writing.identifier + '|' + writing.words + '|' + writing.detail;
}

}  // namespace

TEST_CASE("words give a label in eight languages, whatever their case and accents") {
  for (const char* line : {"Way out", "SORTIE", "Salida", "SAIDA", "Notausgang", "Uscita",
                           "安全出口", "中央出口", "非常口 EXIT", "WAYOUT"}) {
    CAPTURE(line);
    CHECK(ParseWriting(line).label == "exit");
  }
  CHECK(ParseWriting("Gentlemen").label == "men_toilet");
  CHECK(ParseWriting("WC Damen").label == "women_toilet");
  CHECK(ParseWriting("Toilets men").label == "men_toilet");
  CHECK(ParseWriting("Ladies & Gents").label == "toilet");
  CHECK(ParseWriting("Escalier mécanique").label == "escalator");
  CHECK(ParseWriting("No entry").label == "no_entry");
}

TEST_CASE("words that only look like a label's give none") {
  for (const char* line :
       {"No exit", "NOT AN EXIT", "Sortie interdite", "Kein Ausgang", "非出口", "Men's fashion",
        "Face lift", "Brexit", "Alarm sounds at this exit", "Exit closed"}) {
    CAPTURE(line);
    CHECK(ParseWriting(line).label.empty());
  }
  CHECK(PhraseRunsOn("NO", "EXIT"));
  CHECK(!PhraseRunsOn("Lift", "Exit"));
}

TEST_CASE("a denial anywhere in a line undoes its label, but not a prohibition's") {
  for (const char* line :
       {"No toilets", "Toilets out of order", "Exit 3 closed", "Aufzug im Brandfall nicht benutzen",
        "Ascenseur en panne", "Não é saída", "非紧急出口", "禁止使用电梯", "此处无厕所",
        "トイレはありません"}) {
    CAPTURE(line);
    const Writing writing = ParseWriting(line);
    CHECK((writing.label.empty() && writing.is_denial && writing.mentions.size() == 1));
    CHECK(writing.words == line);
  }
  CHECK(ParseWriting("東非常口").is_denial == false);
  CHECK(ParseWriting("No entry, do not cross").label == "no_entry");
  CHECK(ParseWriting("関係者以外立入禁止").label == "no_entry");
  CHECK(ParseWriting("Salida de vehículos").label.empty());
}

TEST_CASE("a hazard wins over what stands beside it, and a lost space hides no denial") {
  for (const char* line : {"Stairs, no entry", "Exit staff only", "No entry stairs"})
    CHECK(ParseWriting(line).label == "no_entry");
  CHECK(ParseWriting("Stairs wet floor").label == "wet_floor");
  CHECK(ParseWriting("Exit 3closed").DeniesAWay());
  CHECK(ParseWriting("Toiletsclosed").DeniesAWay());
  CHECK(ParseWriting("Liftno access").label == "no_entry");
  CHECK(Parts("Bagnino") == "||Bagnino|Bagnino");
  CHECK(ParseWriting("Room 12b").identifier == "12b");
}

TEST_CASE("an identifier is taken whole, and the rest stays as written") {
  CHECK(Parts("Sortie 3 Opéra") == "exit|3|Sortie Opéra|Opéra");
  CHECK(Parts("Sortie3") == "exit|3|Sortie|");
  CHECK(Parts("Sortie 3Opéra") == "exit|3|Sortie Opéra|Opéra");
  CHECK(Parts("3109 BREAK ROOM") == "|3109|BREAK ROOM|BREAK ROOM");
  CHECK(Parts("Offices 216 - 220") == "|216-220|Offices|Offices");
  CHECK(Parts("Labs 1 & 2") == "||Labs 1 & 2|Labs 1 & 2");
  CHECK(Parts("Rooms 101 to 110") == "|101-110|Rooms|Rooms");
  CHECK(Parts("No. 5") == "|5|No.|No.");
  CHECK(Parts("Exit 20 m") == "exit||Exit 20 m|20 m");
  CHECK(Parts("Toilets 50m") == "toilet||Toilets 50m|50m");
  CHECK(Parts("Stairs to platform 2") == "stairs||Stairs to platform 2|to platform 2");
  for (const char* whole : {"B306", "2.14", "-1", "14306", "101–110", "271B"})
    CHECK(ParseWriting(whole).identifier == whole);
  for (const char* other : {"09:28", "20%", "$5", "1st", "©2015"})
    CHECK(ParseWriting(other).identifier.empty());
}

TEST_CASE("any bytes are understood without loss of a digit") {
  CHECK(rc::check([](const std::vector<uint8_t>& picks) {
    const std::vector<std::string> pieces = {" ",    "-",    "7", "12", "exit", "no",
                                             "出口", "\xe2", ".", "B",  "–",    "men"};
    std::string line;
    for (const uint8_t pick : picks) line += pieces[pick % pieces.size()];
    const Writing writing = ParseWriting(line);
    RC_ASSERT(std::ranges::count(writing.identifier + writing.words, '7') ==
              std::ranges::count(line, '7'));
  }));
}

}  // namespace placegraph
