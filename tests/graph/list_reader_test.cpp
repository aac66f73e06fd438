#include "graph/scenes/list_reader.hpp"

#include <fmt/ranges.h>

#include <random>

#include "engine/api/open.hpp"
#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

const NameResolver& BuiltinNames() {
  static const Pack kPack = OpenPack({});
  static const NameResolver kResolver(kPack.graph);
  return kResolver;
}

// Each name's objects as `wanted` spells them, with a ? after a guess: "pot + stove?".
void CheckList(const std::vector<std::string_view>& names,
               const std::vector<std::string_view>& wanted) {
  const std::vector<NameResolver::Reading> readings = ReadList(BuiltinNames(), names);
  for (size_t i = 0; i < names.size(); ++i) {
    std::vector<std::string> said, expected;
    for (const auto [object, kind] : readings[i].matches)
      said.push_back(BuiltinNames().graph().objects[object].name +
                     (kind == NameResolver::Match::Kind::kGuessed ? "?" : ""));
    for (const std::string_view name : Split(wanted[i], '+')) {
      const ObjectId object = BuiltinNames().FindSame(name.substr(0, name.find('?'))).value();
      expected.push_back(BuiltinNames().graph().objects[object].name +
                         (name.ends_with('?') ? "?" : ""));
    }
    CAPTURE(names[i]);
    CHECK(fmt::format("{}", fmt::join(said, " + ")) ==
          fmt::format("{}", fmt::join(expected, " + ")));
  }
}

void Check(std::string_view name, std::string_view wanted) { CheckList({name}, {wanted}); }

}  // namespace

TEST_CASE("a phrase is read as the things in it") {
  Check("a stack of folded towels", "towel");
  Check("wall-mounted hand dryer", "hand dryer");
  Check("two large wooden chests of drawers", "chest of drawers");
  Check("a kettle boiling on the stove", "kettle + stove");
  Check("a white sink with no mirror", "sink");
  Check("a painting of a bed", "painting");
  Check("a photo of a toilet", "toilet");
  Check("a bed without sheets or pillows next to a lamp", "bed + lamp");
  Check("a red toy stove", "toy");
  Check("a rack for bicycles", "rack + bicycle?");
  Check("green exit sign", "sign:exit");
}

TEST_CASE("what follows no is no thing, in any language that it might be") {
  for (const ObjectNode& object : BuiltinNames().graph().objects) {
    const std::string denied = "no " + object.name.substr(0, object.name.find(','));
    if (object.edges.size() > 20 && !BuiltinNames().FindSame(denied)) Check(denied, "");
  }
  CheckList({"shelf", "no box", "no tv stand"}, {"shelf", "", ""});
  CheckList(
      {"none", "bed", "missing tile", "sink", "chair_0", "0: lamp", "no helmet", "truck or lorry"},
      {"", "bed", "", "sink", "chair", "lamp", "", "truck"});
  Check("four", "oven");
}

TEST_CASE("the word that matters is not dropped") {
  Check("an adjustable hospital bed", "hospital bed");
  Check("white fume hood", "fume hood");
  Check("neonatal sofa", "sofa? + medical equipment?");
  Check("zorbed dialysis thingamy", "");
  CheckList({"dialysis thingamy", "iv pole"}, {"medical equipment?", "iv pole"});
  Check("quantum hood", "");
  Check("hood (fume)", "fume hood");
  Check("bed, iv pole", "bed + iv pole?");
  CheckList({"sin inodoro", "lavabo", "cama de juguete"}, {"", "sink", "toy"});
  CheckList({"没有冰箱", "水槽"}, {"", "sink"});
  Check("pharmacy sign", "");
}

TEST_CASE("a rare thing that is only guessed at needs the rest of the list") {
  CheckList({"acmecorp oscilloscope", "soldering iron"}, {"oscilloscope?", "soldering iron"});
  CheckList({"acmecorp oscilloscope", "bathtub"}, {"", "bathtub"});
}

TEST_CASE("a slip is mended where one reading is near") {
  Check("refrigeratr", "refrigerator");
  Check("dihswasher", "dishwasher");
  Check("pilow", "pillow?");
  Check("bef", "");
  Check("dishwaser", "dishwasher");
}

TEST_CASE("eight languages are read, with their plurals, articles and adjectives") {
  CheckList({"camas", "la almohada blanca", "mesitas de noche"}, {"bed", "pillow", "nightstand"});
  CheckList({"fogões", "geladeira"}, {"stove", "refrigerator"});
  CheckList({"l\u2019évier", "des rideaux", "refrigerateur"}, {"sink", "curtain", "refrigerator"});
  CheckList({"i letti", "lavatrici"}, {"bed", "washing machine"});
  CheckList({"Stühle", "Kuehlschrank", "Edelstahltoaster"}, {"chair", "refrigerator", "toaster"});
  CheckList({"白色的冰箱", "微波炉"}, {"refrigerator?", "microwave"});
  CheckList({"ベッド", "冷蔵庫"}, {"bed", "refrigerator"});
  CheckList({"침대", "냉장고"}, {"bed", "refrigerator"});
}

TEST_CASE("where languages clash, the rest of the list decides") {
  CheckList({"pan", "queso", "leche"}, {"bread", "cheese", "milk"});
  CheckList({"pan", "stove", "sink", "queso"}, {"pan", "stove", "sink", "cheese?"});
  CheckList({"床", "枕头", "衣柜"}, {"bed", "pillow", "wardrobe"});
  CheckList({"床", "ソファ", "テレビ"}, {"floor", "sofa", "television"});
}

TEST_CASE("an English word is not bent into another language") {
  CheckList({"herd", "grass", "tree"}, {"stove?", "grass", "tree"});
  for (const std::string_view word : {"future", "headmaster"}) Check(word, "");
}

TEST_CASE("the tables name only what the built-in graph can read") {
  for (const std::string_view table :
       {embedded::Vocabulary("fields.txt"), embedded::LanguageTable("es.txt"),
        embedded::LanguageTable("ko.txt")}) {
    std::string unread;
    for (const Rule& rule : ParseRules(table)) {
      if (!BuiltinNames().FindObject(rule.head)) unread.append(rule.head).append("; ");
    }
    CHECK(unread == "");
  }
}

TEST_CASE("only everyday words are suggested") {
  CHECK(BuiltinNames().FindSame("caca"));
  CHECK(std::ranges::count(BuiltinNames().SuggestObjects("cacca"), "caca") == 0);
  CHECK(BuiltinNames().SuggestObjects("stoev") == std::vector<std::string>{"stove"});
}

TEST_CASE("property: any jumble of words is read, and the order of a list does not matter") {
  const std::vector<std::string> words = {"a",   "of",  "with", "no", "(",    ",",     "/",
                                          "-",   "bed", "mesa", "de", "l'",   "mit",   "sign",
                                          "toy", "床",  "の",   "12", "hood", "Tisch", "ß"};
  std::mt19937 random(5);
  for (int trial = 0; trial < 150; ++trial) {
    std::vector<std::string> names(3);
    for (std::string& name : names) {
      for (size_t count = random() % 5; count > 0; --count)
        name += words[random() % words.size()] + (random() % 4 == 0 ? "" : " ");
    }
    const auto forwards =
        ReadList(BuiltinNames(), std::vector<std::string_view>(names.begin(), names.end()));
    const auto backwards =
        ReadList(BuiltinNames(), std::vector<std::string_view>(names.rbegin(), names.rend()));
    CAPTURE(names[0]);
    CHECK(std::ranges::equal(forwards[0].matches, backwards[2].matches, {},
                             &NameResolver::Match::object, &NameResolver::Match::object));
  }
}

}  // namespace placegraph
