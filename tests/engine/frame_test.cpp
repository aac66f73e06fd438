#include <algorithm>
#include <cmath>

#include "placegraph/placegraph.hpp"
#include "query/train/random.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/rooms.hpp"

namespace placegraph {
namespace {

double ChanceOf(const Answer& answer, std::string_view scene) {
  for (const Answer::Candidate& place : answer.ranking) {
    if (place.scene == scene) return place.probability;
  }
  return 0;
}

}  // namespace

TEST_CASE("a sign is the same evidence whether it is typed or spelt out") {
  const Frame frame = {
      .objects = {{"door"}},
      .signs = {{"Men Toilet"}, {.label = "exit", .text = "3", .direction = "Up-Left"}}};
  CHECK(ToJson(Builtin().Query(frame)) ==
        ToJson(Builtin().Query({"door", "sign:men_toilet", "sign:exit#3@up_left"})));
  CHECK(Builtin().Query(frame).scene == "restroom/indoor");
}

TEST_CASE("a sign's text stays text") {
  const Frame frame = {.signs = {{.label = "room", .text = "Dr A#2@left", .direction = "right"}}};
  const std::vector<Answer::Direction> wanted = {{"room", "right", "Dr A#2@left"}};
  CHECK(Builtin().Query(frame).directions == wanted);
  Tracker tracker(Builtin(), 5);
  for (int i = 0; i < 2; ++i) CHECK(tracker.Update(frame).events.empty());
  CHECK(tracker.Update(frame).events.at(0).sign == wanted[0]);
}

TEST_CASE("a look names a place, tips a balance, and has its part in the explanation") {
  CHECK(Builtin().Query(Frame{.looks = {{"/s/staircase", 0.9F}}}).scene == "staircase");
  for (const char* scene : {"kitchen", "bathroom"}) {
    const Answer answer =
        Builtin().Query(Frame{.objects = {{"sink"}}, .looks = {{scene, 0.8F}}}, {.explain = true});
    CHECK(answer.scene == scene);
    CHECK(std::ranges::count(answer.evidence, "look", &Answer::Contribution::object) == 1);
  }
}

TEST_CASE("a plate is evidence for its scene, unless it points or may point") {
  const auto scene = [](const Sign& sign) { return Builtin().Query(Frame{.signs = {sign}}).scene; };
  CHECK(scene({.label = "words", .words = "PANTRY"}) == "pantry");
  CHECK(scene({.label = "number", .text = "203", .words = "Salle de réunion"}) ==
        "conference_room");
  CHECK(scene({.label = "words", .direction = "right", .words = "Pharmacy"}).empty());
  CHECK(scene({.label = "words", .words = "Pharmacy", .may_point = true}).empty());
  CHECK(scene({.label = "men_toilet", .may_point = true}).empty());
}

TEST_CASE("one sign makes no confident place against the rest of the frame") {
  for (const Sign& sign :
       {Sign{.label = "men_toilet"}, Sign{.label = "words", .words = "Kitchen"}}) {
    const Answer answer =
        Builtin().Query(Frame{.signs = {sign}, .looks = {{"subway_station/platform", 0.9F}}});
    CHECK((answer.scene == "subway_station/platform" || !answer.confident));
  }
}

TEST_CASE("a look alone names its own scene, however rare") {
  for (const std::string& scene : Builtin().Scenes()) {
    CHECK(Builtin().Query(Frame{.looks = {{scene, 0.9F}}}).scene == scene);
  }
}

TEST_CASE("a look decides no more of the answer than its probability") {
  for (const float chance : {0.06F, 0.15F, 0.5F, 0.7F}) {
    const Answer answer = Builtin().Query(Frame{.looks = {{"kitchen", chance}}}, {.top = 1000});
    // A kitchen is a fifth of everyday places at most.
    CHECK(ChanceOf(answer, "kitchen") < chance + (1 - chance) / 5);
    CHECK_FALSE(answer.confident);
  }
  const Frame disputed = {.objects = {{"toilet"}, {"sink"}}, .looks = {{"kitchen", 0.5F}}};
  CHECK(Builtin().Query(disputed).scene == "bathroom");
}

TEST_CASE("the look of a scene that is ruled out goes to a like one, and to no other") {
  const Engine office({.scenes = {"kitchenette", "corridor", "office"}});
  const Answer like = office.Query(Frame{.looks = {{"kitchen", 0.95F}}});
  CHECK(like.scene == "kitchenette");
  CHECK(like.confidence > 0.5);
  CHECK(office.Query(Frame{.looks = {{"bathroom", 0.95F}}}).confidence < 0.3);
}

TEST_CASE("objects can name a scene that the look does not know") {
  const Frame frame = {.objects = {{"pool table"}, {"billiard cue"}, {"billiard ball", 6}},
                       .looks = {{"bar", 0.4F}, {"lobby", 0.3F}, {"living_room", 0.3F}}};
  CHECK(Builtin().Query(frame).scene.starts_with("poolroom"));
}

TEST_CASE("scenes that a look leaves out share its evidence by their likeness") {
  const Detail all = {.top = 1000};
  const Engine engine({.scenes = {"bedroom", "hotel_room", "office"}});
  const Answer before = engine.Query({"lamp"}, all);
  const Answer after = engine.Query(Frame{.objects = {{"lamp"}}, .looks = {{"bedroom", 1}}}, all);
  const auto gain = [&](const char* scene) {
    return ChanceOf(after, scene) / ChanceOf(before, scene);
  };
  CHECK(gain("bedroom") > gain("hotel_room"));
  CHECK(gain("hotel_room") > 5 * gain("office"));
  CHECK(gain("office") > 0);
}

TEST_CASE("looks that the graph lacks say nothing, and bad ones are refused") {
  const Answer answer = Builtin().Query(Frame{.looks = {{"warp core bay", 0.9F}}});
  CHECK(answer.scene.empty());
  CHECK(answer.ignored == std::vector<std::string>{"look:warp core bay"});
  CheckFails(Error::Kind::kBadInput, "probability", [] {
    Builtin().Query(Frame{.looks = {{"kitchen", NAN}}});
  });
  CheckFails(Error::Kind::kBadInput, "add up", [] {
    Builtin().Query(Frame{.looks = {{"kitchen", 0.9F}, {"bar", 0.9F}}});
  });
  CheckFails(Error::Kind::kBadInput, "direction",
             [] { Builtin().Query(Frame{.signs = {{.label = "exit", .direction = "north"}}}); });
}

TEST_CASE("a tracker's first answer is a query's") {
  const Graph& graph = SamplePack().graph;
  const Engine engine = OpenEngine(SamplePack(), {});
  Random random(3);
  const auto both = [&](const Frame& frame) {
    Answer asked = engine.Query(frame);
    const Answer tracked = Tracker(engine).Update(frame);
    CHECK(std::tie(asked.scene, asked.confidence, asked.confident) ==
          std::tie(tracked.scene, tracked.confidence, tracked.confident));
    return asked;
  };
  // Random lists are seldom confident, and how seldom depends on the model. These must be: each
  // holds only things that the sample shows in one kind of room.
  CHECK(both({.objects = {{"stove"}, {"refrigerator"}}}).confident);
  CHECK(both({.objects = {{"bed"}, {"pillow"}}}).confident);
  CHECK(both({.objects = {{"toilet"}, {"towel"}}}).confident);
  for (int trial = 0; trial < 1000; ++trial) {
    Frame frame;
    const float most = trial % 3 == 0 ? 0.4F : 1;
    for (uint32_t size = 1 + random.Below(trial % 2 == 0 ? 12 : 2); size > 0; --size) {
      frame.objects.push_back(
          {graph.objects[random.Below(graph.objects.size())].name, 1, random.Between(0.25F, most)});
    }
    both(frame);
  }
}

TEST_CASE("a pack carries its fitted numbers, and answers by them") {
  CHECK(OpenPack({}).fitted_numbers == ReadFile(PLACEGRAPH_ROOT "/data/models/fitted.yaml"));
  Pack pack = DecodePack(EncodePack(SamplePack()), "test");
  const auto confidence = [&] { return OpenEngine(pack, {}).Query({"sofa"}).confidence; };
  const double usual = confidence();
  pack.fitted_numbers = "";
  CHECK(confidence() == usual);
  pack.fitted_numbers = "unknown_even_scenes: 70";  // A hundred times the odds on another place.
  CHECK(confidence() < usual / 2);
  CHECK(Train(WorkedRooms(), {.base = pack, .effort = 0.1}).fitted_numbers == pack.fitted_numbers);
  for (const char* damaged : {"unknown_even_scenes: nan", "coco_beside_look: 2", "a: ["}) {
    pack.fitted_numbers = damaged;
    CheckFails(Error::Kind::kDamaged, "cannot read the model", confidence);
  }
}

TEST_CASE("a pack lists its own sensors") {
  for (const std::vector<std::string>& sensors :
       {std::vector<std::string>(), {"lidar-9", "coco"}}) {
    const Pack pack = DecodePack(EncodePack(Train(WorkedRooms(), {.sensors = sensors})), "test");
    CHECK(pack.sensors == sensors);
    std::vector<std::string> usable = sensors;
    usable.emplace_back("ade150");  // Not fitted, but its labels are known.
    for (const std::string& sensor : usable) {
      CHECK(OpenEngine(pack, {.sensor = sensor}).Query({"towel", "sink"}).scene == "bathroom");
    }
    CHECK(Train(WorkedRooms(), {.base = pack, .effort = 0.1}).sensors == sensors);
  }
}

}  // namespace placegraph
