#include "graph/scenes/counts.hpp"

#include <rapidcheck.h>

#include "tests/support/checks.hpp"
#include "tests/support/rooms.hpp"

namespace placegraph {
namespace {

Counts Count(std::vector<Observation> observations) {
  Counts counts;
  for (Observation& observation : observations) {
    observation.objects = Totals(observation.objects);
    counts.Add(observation);
  }
  return counts;
}

Graph ToGraph(const Counts& counts) {
  static const Thesaurus kLexicon;
  GraphBuilder builder(kLexicon, {});
  counts.AddTo(builder);
  return builder.Build();
}

}  // namespace

TEST_CASE("counts give A, B, B' and C") {
  const Graph graph = ToGraph(Count(WorkedRooms()));
  CHECK(graph.scenes == std::vector<SceneNode>{{"bathroom", 1}, {"kitchen", 2}, {"office", 1}});
  REQUIRE(graph.objects[0].name == "chair");
  CHECK(graph.objects[0].edges == std::vector<Edge>{{1, 4, 1}, {2, 1, 1}});
  CHECK(graph.PerImage(graph.objects[0].edges[0]) == 2);
  CHECK(graph.Shares(0)[0] == doctest::Approx(2.0 / 3));
}

TEST_CASE("names of one thing are one object, under the commonest spelling") {
  const Graph graph =
      ToGraph(Count({{"", "Living Room", {{"Couch"}, {"TVs"}, {"Кресло"}}},
                     {"", "/l/living_room", {{"Couch", 2}, {"sofa occluded"}, {"TVs"}}}}));
  CHECK(graph.scenes == std::vector<SceneNode>{{"Living Room", 2}});
  REQUIRE(graph.objects.size() == 3);
  CHECK(graph.objects[0] == ObjectNode{"Couch", {{0, 4, 2}}, {"sofa occluded"}});
  CHECK(graph.objects[2].name == "Кресло");
}

TEST_CASE("an image with two names for one thing is one image of it") {
  const Graph graph =
      ToGraph(Count({{"", "kitchen", {{"stove"}, {"cooker"}}}, {"", "kitchen"}, {"", "kitchen"}}));
  CHECK(graph.objects[0].edges == std::vector<Edge>{{0, 2, 1}});
}

TEST_CASE("a sign with an arrow is not counted for the place") {
  const Graph graph =
      ToGraph(Count({{"", "hall", {{"sign:exit@left"}, {"Sign:No Smoking"}, {"sign:number#12"}}}}));
  REQUIRE(graph.objects.size() == 1);
  CHECK(graph.objects[0].name == "sign:no_smoking");
}

TEST_CASE("totals add up repeats and refuse overflow") {
  CHECK(Totals({{" b"}, {"a", 0}, {"b", 2, 0.5F}, {" "}}) == std::vector<Object>{{"b", 3, 1}});
  CheckFails(Error::Kind::kBadInput, "past the limit", [] {
    Totals({{"a", 600'000}, {"a", 600'000}});
  });
}

TEST_CASE("removing undoes adding, also through the encoding") {
  const auto observation = rc::gen::exec([] {
    const auto names = *rc::gen::container<std::vector<std::string>>(
        rc::gen::element<std::string>("bed", "beds", "sink", "rack"));
    Observation made = {"", *rc::gen::element<std::string>("kitchen", "lab")};
    for (const std::string& name : names) made.objects.push_back({name});
    made.objects = Totals(made.objects);
    return made;
  });
  const Graph expected = ToGraph(Count(WorkedRooms()));
  CHECK(rc::check([&] {
    Counts counts = Count(WorkedRooms());
    const auto extra =
        *rc::gen::scale(0.1, rc::gen::container<std::vector<Observation>>(observation));
    for (const Observation& added : extra) counts.Add(added);
    counts = Counts::Decode(counts.Encode());
    for (const Observation& added : extra) counts.Remove(added);
    RC_ASSERT(ToGraph(counts) == expected);
    RC_ASSERT(counts.Encode().find("rack") == std::string::npos);
  }));
}

}  // namespace placegraph
