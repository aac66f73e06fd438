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

TEST_CASE("a rule's other way round keeps a thing's other names") {
  const Graph graph = GraphOf({"sofa", "bed"});
  const Vocabulary vocabulary(graph, "canapé = sofa\ncama = letto\nbed = cama");
  for (const char* name : {"canapé", "sofa", "couch"}) CHECK(Read(vocabulary, name) == "sofa");
  CHECK(Read(vocabulary, "letto") == "bed");
}

TEST_CASE("names between slashes") {
  const Graph graph =
      GraphOf({"sofa", "television", "monitor", "wall", "floor lamp", "cabinet", "shelf"});
  const Vocabulary vocabulary(graph);
  CHECK(Read(vocabulary, "sofa/couch/lounge", MatchKind::kRelated) == "sofa");
  CHECK(Read(vocabulary, "chesterfield thing / couch", MatchKind::kRelated) == "sofa");
  CHECK(Read(vocabulary, "Monitor/TV") == "television");
  CHECK(Read(vocabulary, "wall/floor lamp", MatchKind::kRelated) == "floor lamp");
  CHECK(Read(vocabulary, "Cabinet/shelf", MatchKind::kGuessed) == "cabinet");
  for (const char* name : {"n/a", "/", "//"}) CHECK(Read(vocabulary, name).empty());
}

TEST_CASE("a sign that is named in words is that sign, and never any signboard") {
  const Graph graph = GraphOf({"signboard", "sign:wifi", "sign:women_toilet", "toilet"});
  const Vocabulary vocabulary(graph);
  CHECK(Read(vocabulary, "blue WiFi sign", MatchKind::kRelated) == "sign:wifi");
  for (const char* name : {"toilet sign", "restroom signs", "ladies sign"}) {
    CHECK(Read(vocabulary, name, MatchKind::kRelated) == "sign:women_toilet");
  }
  CHECK(Read(vocabulary, "pharmacy sign").empty());
  CHECK(Read(vocabulary, "sign") == "signboard");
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
