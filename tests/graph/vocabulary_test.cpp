#include "graph/vocabulary.hpp"

#include "graph/sign_name.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using MatchKind = Vocabulary::Match::Kind;

Graph GraphOf(std::initializer_list<const char*> names) {
  Graph graph = {{{"gymnasium/indoor", 1}, {"living_room", 1}}};
  for (const char* name : names) graph.objects.push_back({name, {{0, 1, 1}}});
  return graph;
}

std::string Read(const Vocabulary& vocabulary, std::string_view name,
                 MatchKind kind = MatchKind::kSame) {
  const auto match = vocabulary.FindObject(name);
  if (!match) return "";
  return match->kind == kind ? vocabulary.graph().objects[match->object].name
                             : "another kind of match";
}

}  // namespace

TEST_CASE("spellings, plurals, notes and synonyms") {
  const Graph graph = GraphOf({"television", "coffee table", "shelf", "knife", "wall", "stairs",
                               "box", "cookie", "bus", "glass", "eyeglasses", "台所の椅子"});
  const Vocabulary vocabulary(graph);
  const std::pair<const char*, const char*> cases[] = {{"TV", "television"},
                                                       {"tvmonitor", "television"},
                                                       {"TVs", "television"},
                                                       {"CoffeeTable", "coffee table"},
                                                       {"COFFEE_TABLES", "coffee table"},
                                                       {"coffeetable", "coffee table"},
                                                       {"shelves", "shelf"},
                                                       {"knives", "knife"},
                                                       {"boxes", "box"},
                                                       {"cookies", "cookie"},
                                                       {"buses", "bus"},
                                                       {"shelf occluded", "shelf"},
                                                       {"box crop", "box"},
                                                       {"wall-other-merged", "wall"},
                                                       {"stair", "stairs"},
                                                       {"staircase", "stairs"},
                                                       {"glasses", "eyeglasses"},
                                                       {"glass, drinking glass", "glass"},
                                                       {" 台所の椅子 ", "台所の椅子"}};
  for (const auto& [name, object] : cases) CHECK(Read(vocabulary, name) == object);
}

TEST_CASE("an ambiguous word has its everyday sense") {
  const Graph graph = GraphOf({"toilet", "dog", "bed", "bicycle", "sofa"});
  const Vocabulary vocabulary(graph);
  for (const char* name :
       {"pot", "can", "stool", "throne", "hot dog", "flower bed", "big flower bed", "wheel",
        "lounge", "sign:men_toilet", "", "_", "(", "3"}) {
    CHECK(Read(vocabulary, name).empty());
  }
}

TEST_CASE("related objects stand in, and say so") {
  const Graph graph = GraphOf({"chair", "table lamp", "cabinet"});
  const Vocabulary vocabulary(graph);
  CHECK(Read(vocabulary, "office chair", MatchKind::kRelated) == "chair");
  CHECK(Read(vocabulary, "lamp", MatchKind::kRelated) == "table lamp");
  CHECK(Read(vocabulary, "red wooden chair", MatchKind::kGuessed) == "chair");
  CHECK(Read(vocabulary, "Chair_12", MatchKind::kGuessed) == "chair");
  CHECK(Read(vocabulary, "cabinet with chair", MatchKind::kGuessed) == "cabinet");
}

TEST_CASE("the user's rules win") {
  const Graph graph = GraphOf({"seat", "chair", "bed", "television", "monitor"});
  const Vocabulary vocabulary(graph,
                              "bed = Bett | cama\nchair = seat\nmonitor = tv\nbed > hammock");
  CHECK(Read(vocabulary, "bett") == "bed");
  CHECK(Read(vocabulary, "seat") == "chair");
  CHECK(Read(vocabulary, "TV") == "monitor");
  CHECK(Read(vocabulary, "hammock", MatchKind::kRelated) == "bed");
}

TEST_CASE("a bad alias file is refused with its line") {
  const TempFolder folder;
  CheckFails(Error::Kind::kBadInput, "names.txt:3:", [&] {
    ReadAliasFile(folder.Write("names.txt", "\ufeff# mine\r\nbed = cama\r\nsilla, chair\r\n"));
  });
}

TEST_CASE("slips get suggestions, not guesses") {
  const Graph graph = GraphOf({"pillow", "refrigerator"});
  const Vocabulary vocabulary(graph);
  CHECK(Read(vocabulary, "pilow").empty());
  CHECK(vocabulary.SuggestObjects("pilow") == std::vector<std::string>{"pillow"});
  CHECK(vocabulary.SuggestObjects("frigde") == std::vector<std::string>{"fridge"});
  CHECK(vocabulary.SuggestObjects("zebra").empty());
  CHECK(vocabulary.Scene("Gym") == 0);
  CheckFails(Error::Kind::kNotFound, "did you mean living_room?",
             [&] { vocabulary.Scene("livng room"); });
}

TEST_CASE("sign names") {
  CHECK(ParseSign("SIGN:Exit#3@Up-Left") == SignName{"exit", "3", "up_left"});
  CHECK(ParseSign("sign:men toilet") == SignName{"men_toilet"});
  CHECK_FALSE(ParseSign("signboard"));
  CheckFails(Error::Kind::kBadInput, "unknown direction", [] { ParseSign("sign:exit@north"); });
}

}  // namespace placegraph
