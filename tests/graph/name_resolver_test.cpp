#include "graph/scenes/name_resolver.hpp"

#include "graph/signs/sign_name.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using MatchKind = NameResolver::Match::Kind;

Graph GraphOf(std::initializer_list<const char*> names) {
  Graph graph = {{{"gymnasium/indoor", 1}, {"living_room", 1}}};
  for (const char* name : names) graph.objects.push_back({name, {{0, 1, 1}}});
  return graph;
}

std::string Read(const NameResolver& resolver, std::string_view name,
                 MatchKind kind = MatchKind::kSame) {
  const auto match = resolver.FindObject(name);
  if (!match) return "";
  return match->kind == kind ? resolver.graph().objects[match->object].name
                             : "another kind of match";
}

}  // namespace

TEST_CASE("spellings, plurals, notes and synonyms") {
  const Graph graph = GraphOf({"television", "coffee table", "shelf", "knife", "wall", "stairs",
                               "box", "cookie", "bus", "glass", "eyeglasses", "台所の椅子"});
  const NameResolver resolver(graph);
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
  for (const auto& [name, object] : cases) CHECK(Read(resolver, name) == object);
}

TEST_CASE("an ambiguous word has its everyday sense") {
  const Graph graph = GraphOf({"toilet", "dog", "bed", "bicycle", "sofa"});
  const NameResolver resolver(graph);
  for (const char* name :
       {"pot", "can", "stool", "throne", "hot dog", "flower bed", "big flower bed", "wheel",
        "lounge", "sign:men_toilet", "", "_", "(", "3"}) {
    CHECK(Read(resolver, name).empty());
  }
}

TEST_CASE("related objects stand in, and say so") {
  const Graph graph = GraphOf({"chair", "table lamp", "cabinet"});
  const NameResolver resolver(graph);
  CHECK(Read(resolver, "office chair", MatchKind::kRelated) == "chair");
  CHECK(Read(resolver, "lamp", MatchKind::kRelated) == "table lamp");
  CHECK(Read(resolver, "red wooden chair", MatchKind::kRelated) == "chair");
  CHECK(Read(resolver, "dialysis chair", MatchKind::kRelated) != "chair");
  CHECK(Read(resolver, "quantum chair", MatchKind::kGuessed) == "chair");
  CHECK(Read(resolver, "Chair_12", MatchKind::kRelated) == "chair");
  CHECK(Read(resolver, "cabinet with chair", MatchKind::kRelated) == "cabinet");
}

TEST_CASE("the user's rules win") {
  const Graph graph = GraphOf({"seat", "chair", "bed", "television", "monitor"});
  const NameResolver resolver(graph,
                              "bed = Bett | cama\nchair = seat\nmonitor = tv\nbed > hammock");
  CHECK(Read(resolver, "bett") == "bed");
  CHECK(Read(resolver, "seat") == "chair");
  CHECK(Read(resolver, "TV") == "monitor");
  CHECK(Read(resolver, "hammock", MatchKind::kRelated) == "bed");
}

TEST_CASE("a rule's other way round keeps a thing's other names") {
  const Graph graph = GraphOf({"sofa", "bed"});
  const NameResolver resolver(graph, "canapé = sofa\ncama = letto\nbed = cama");
  for (const char* name : {"canapé", "sofa", "couch"}) CHECK(Read(resolver, name) == "sofa");
  CHECK(Read(resolver, "letto") == "bed");
}

TEST_CASE("names between slashes") {
  const Graph graph =
      GraphOf({"sofa", "television", "monitor", "wall", "floor lamp", "cabinet", "shelf"});
  const NameResolver resolver(graph);
  CHECK(Read(resolver, "sofa/couch/lounge", MatchKind::kRelated) == "sofa");
  CHECK(Read(resolver, "chesterfield thing / couch", MatchKind::kRelated) == "sofa");
  CHECK(Read(resolver, "Monitor/TV") == "television");
  CHECK(Read(resolver, "wall/floor lamp", MatchKind::kRelated) == "floor lamp");
  CHECK(Read(resolver, "Cabinet/shelf", MatchKind::kGuessed) == "cabinet");
  for (const char* name : {"n/a", "/", "//"}) CHECK(Read(resolver, name).empty());
}

TEST_CASE("a sign that is named in words is that sign, and never any signboard") {
  const Graph graph = GraphOf({"signboard", "sign:wifi", "sign:women_toilet", "toilet"});
  const NameResolver resolver(graph);
  CHECK(Read(resolver, "blue WiFi sign", MatchKind::kRelated) == "sign:wifi");
  for (const char* name : {"toilet sign", "restroom signs", "ladies sign"}) {
    CHECK(Read(resolver, name, MatchKind::kRelated) == "sign:women_toilet");
  }
  CHECK(Read(resolver, "pharmacy sign").empty());
  CHECK(Read(resolver, "sign") == "signboard");
}

TEST_CASE("slips get suggestions, not guesses") {
  const Graph graph = GraphOf({"pillow", "refrigerator"});
  const NameResolver resolver(graph);
  CHECK(Read(resolver, "pilow").empty());
  CHECK(resolver.SuggestObjects("pilow") == std::vector<std::string>{"pillow"});
  CHECK(resolver.SuggestObjects("frigde") == std::vector<std::string>{"fridge"});
  CHECK(resolver.SuggestObjects("zebra").empty());
  CHECK(resolver.Scene("Gym") == 0);
  CheckFails(Error::Kind::kNotFound, "did you mean living_room?",
             [&] { resolver.Scene("livng room"); });
}

TEST_CASE("sign names") {
  CHECK(ParseSign("SIGN:Exit#3@Up-Left") ==
        Sign{.label = "exit", .text = "3", .direction = "up_left"});
  CHECK(ParseSign("sign:room#Dr A@home") == Sign{.label = "room", .text = "Dr A@home"});
  CHECK(ParseSign("sign:room#A#1@home@left") ==
        Sign{.label = "room", .text = "A#1@home", .direction = "left"});
  for (const char* slip : {"sign:exit#3@lfet", "sign:exit#3@north", "sign:exit#3@"}) {
    CheckFails(Error::Kind::kBadInput, "unknown direction", [&] { ParseSign(slip); });
  }
  CHECK(ParseSign("sign:men toilet") == Sign{"men_toilet"});
  CHECK_FALSE(ParseSign("signboard"));
  CheckFails(Error::Kind::kBadInput, "unknown direction", [] { ParseSign("sign:exit@north"); });
}

}  // namespace placegraph
