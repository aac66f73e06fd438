#include <algorithm>

#include "engine/api/open.hpp"
#include "graph/scenes/hierarchy.hpp"
#include "query/model/priors.hpp"
#include "query/train/training.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/rooms.hpp"

namespace placegraph {
namespace {

double ChanceOf(std::string_view scene, const Answer& answer) {
  return std::ranges::find(answer.ranking, scene, &Answer::Candidate::scene)->probability;
}

}  // namespace

TEST_CASE("the built-in graph is small, credited, and gives no single image away") {
  const Pack pack = OpenPack({});
  CHECK(PackBytes({}).size() < 8'000'000);
  CHECK(pack.graph.scenes.size() >= 500);
  CHECK(pack.credit.find("ADE20K") != std::string::npos);
  for (const uint64_t few : {1, 2})
    CHECK(std::ranges::count(pack.graph.scenes, few, &SceneNode::images) == 0);
  CHECK(std::ranges::count(Hierarchy(pack.graph).path, 2, &std::vector<size_t>::size) ==
        pack.graph.scenes.size());
}

TEST_CASE("the built-in graph knows everyday rooms in everyday words") {
  CHECK(Builtin().Query({"Fridge", "cooker", "worktop"}).scene == "kitchen");
  CHECK(Builtin().Query({"couch", "tvmonitor", "CoffeeTable"}).scene == "living_room");
  CHECK(Builtin().Query({"bathtub", "towels"}).scene == "bathroom");
  CHECK(Builtin().Query({"treadmill", "dumbbells"}).scene == "gymnasium/indoor");
}

TEST_CASE("vague evidence is not confident, and the levels say what is sure") {
  CHECK_FALSE(Builtin().Query({"chair"}).confident);
  CHECK_FALSE(Builtin().Query({"wall", "floor"}).confident);
  const Answer answer = Builtin().Query({"cushion", "lamp", "curtain"});
  CHECK(ToText(answer).starts_with("indoor, home or hotel: probably "));
  CHECK(answer.levels[0].probability >= answer.levels[1].probability);
}

TEST_CASE("walls and floors do not outvote the one thing in the room") {
  CHECK(Builtin().Query({"wall", "floor", "ceiling", "door", "toilet"}).scene == "bathroom");
  CHECK_FALSE(Builtin().Query({"wall", "floor", "ceiling", "door", "desk"}).confident);
}

TEST_CASE("a place that most of the things do not belong in is not sure") {
  CHECK(Builtin().Query({"toilet", "bathtub", "tractor"}).confident);
  CHECK_FALSE(Builtin().Query({"toilet", "bathtub", "tractor", "anvil", "canoe"}).confident);
}

TEST_CASE("forty chairs do not outvote a stove") {
  CHECK(Builtin().Query(std::vector<Object>{{"chair", 40}, {"stove"}}).scene == "kitchen");
}

TEST_CASE("scenes and branches in any spelling") {
  const auto has = [](const std::string& list, std::string_view scene) {
    return std::ranges::count(Engine({.scenes = {list}}).Scenes(), scene) == 1;
  };
  CHECK(Engine({.scenes = {"Living Room, /k/kitchen,restroom"}}).Scenes() ==
        std::vector<std::string>{"kitchen", "living_room", "restroom/indoor"});
  CHECK(has("office,outdoor, man-made", "street"));
  const Answer bare = Engine({.scenes = {"hallway,kitchen"}}).Query({"wall", "floor", "door"});
  CHECK(bare.scene == "hallway");
  CHECK(bare.ranking[0].score - bare.ranking[1].score > 0.5);
  CHECK(has("Home_or_hotel", "bedroom"));
  CHECK_FALSE(has("indoor/transportation", "highway"));
  CHECK_FALSE(Engine({.scenes = {"kitchen,office"}}).Query({"toilet", "sink", "towel"}).confident);
}

TEST_CASE("what a sensor could have seen, and did not, counts") {
  const Detail all = {.top = 1000};
  const Engine sees_beds({.sensor_labels = {"bed", "pillow", "lamp"}});
  CHECK(ChanceOf("bedroom", sees_beds.Query({"lamp"}, all)) <
        ChanceOf("bedroom", Builtin().Query({"lamp"}, all)));
  const Engine coco({.sensor = "coco"});
  CHECK(coco.Query({"chair", "bathtub"}).scene == "bathroom");
  CheckFails(Error::Kind::kNotFound, "no sensor", [] { Engine({.sensor = "cocoa"}); });
}

TEST_CASE("signs as evidence") {
  CHECK(Builtin().Query({"sign:women_toilet", "wall"}).scene == "restroom/indoor");
  CHECK(Builtin().Query({"sign:exit"}).levels[0].name == "indoor");
  CHECK_FALSE(Builtin().Query({"sign:wifi"}).confident);
  CHECK(Builtin().Query({"sign:no_smoking", "stove", "refrigerator"}).scene == "kitchen");
  CHECK_FALSE(Builtin().Query(std::vector<Object>{{"sign:men_toilet", 1, 0.4F}}).confident);
  CHECK(Builtin().Query({"sign:men_toilet", "sign:number#1", "sign:number#2"}).confident);
  const Answer way = Builtin().Query({"sign:men_toilet#2@up"});
  CHECK(way.scene.empty());
  CHECK(ToText(way.directions.at(0)) == "men's toilet 2: go ahead");
  CheckFails(Error::Kind::kBadInput,
             "mine:2:", [] { ParsePriors("anywhere: 60 > a\nanywhere: 60 > b", "mine"); });
}

TEST_CASE("what is no ground for a confident answer") {
  CHECK_FALSE(Builtin().Query({"wall", "floor", "ceiling", "door", "light switch"}).confident);
  const Answer both =
      Builtin().Query({"sign:men_toilet", "sign:women_toilet", "sign:accessibility", "door"});
  CHECK(both.confidence ==
        doctest::Approx(Builtin().Query({"sign:men_toilet", "door"}).confidence));
  const Answer disputed = Builtin().Query({"sign:men_toilet", "sofa"});
  CHECK_FALSE((disputed.confident && disputed.scene == "restroom/indoor"));
  for (const char* bed : {"surgical bed", "prison bed", "a bed in a hospital"}) {
    const Answer answer = Builtin().Query({bed, "pillow", "blanket"});
    CHECK_FALSE((answer.confident && answer.scene == "bedroom"));
  }
  std::vector<Object> faint = {{"sign:wifi"}};
  for (const char* name : {"oven", "refrigerator", "sink", "microwave", "bowl"})
    faint.push_back({name, 1, 0.4F});
  CHECK_FALSE(Builtin().Query(faint).confident);
}

TEST_CASE("a general name is right for its kinds too, unless they are to be told apart") {
  const auto confidence = [](std::vector<std::string> scenes) {
    const Answer answer = Engine({.scenes = std::move(scenes)}).Query({"bed", "lamp", "curtain"});
    CHECK(answer.scene == "bedroom");
    return answer.confidence;
  };
  CHECK(confidence({"indoor"}) > confidence({"indoor", "hotel_room", "childs_room"}));
}

TEST_CASE("workplaces are known") {
  CHECK(Builtin().Query({"hospital bed", "pillow", "lamp", "IV pole"}).scene == "hospital_room");
  CHECK(Builtin().Query({"server rack"}).scene == "server_room");
  CHECK(Builtin().Query({"turnstile", "ticket machine"}).scene == "ticket_hall");
  CHECK(Builtin().Query({"nightstand"}).scene == "bedroom");
}

TEST_CASE("a graph is unsure of a kind of room that it was never taught") {
  const Engine small = OpenEngine(SamplePack(), {});
  CHECK(small.Query({"stove", "kettle", "sink"}).confident);
  CHECK_FALSE(small.Query({"bed", "lamp", "iv pole", "ventilator"}).confident);
  const std::vector<Observation> kitchens(
      12, {"", "kitchen", {{"wall"}, {"floor"}, {"stove"}, {"sink"}}});
  const Engine one = OpenEngine(Train(kitchens, {}), {});
  CHECK(one.Query({"wall", "floor", "stove", "bed"}).confidence < 0.5);
  CHECK(one.Query({"wall", "floor", "stove", "sink"}).confidence > 0.5);
}

TEST_CASE("adapting adds scenes, objects and signs without forgetting the rest") {
  std::vector<Observation> own;
  own.reserve(5);
  for (int i = 0; i < 5; ++i) {
    own.push_back(
        {"", "Robot Bay", {{"charging dock"}, {i % 2 == 0 ? "ladder" : "door"}, {"sign:wifi"}}});
  }
  const Pack pack = Train(own, {.base = OpenPack({}), .effort = 0.2});
  const Engine adapted = OpenEngine(pack, {});
  CHECK(OpenEngine(pack, {.scenes = {"indoor"}}).Query({"charging dock"}).scene == "Robot Bay");
  CHECK(adapted.Query({"charging docks"}).scene == "Robot Bay");
  CHECK(adapted.Query({"sign:wifi"}).scene == "Robot Bay");
  CHECK(adapted.Query({"bed", "lamp", "door"}).scene == "bedroom");
  CHECK(adapted.Query({"treadmill", "dumbbells"}).scene == "gymnasium/indoor");
  CHECK(adapted.Query({"sign:men_toilet"}).scene == "restroom/indoor");
}

}  // namespace placegraph
