// What a stream makes of looks: the kind of building, and where one may fall.
#include <rapidcheck.h>

#include "placegraph/placegraph.hpp"
#include "placegraph/speech.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

const Frame kDeskAndCouch = {.looks = {{"office", 0.4F}, {"doctors_office", 0.6F}}};

// Five frames a second. Returns the last answer, and adds what is announced to `said`.
Answer Stay(Tracker& tracker, const Frame& frame, double seconds, std::string* said = nullptr) {
  Answer answer;
  for (int i = 0; i < 5 * seconds; ++i) {
    answer = tracker.Update(frame);
    if (said != nullptr) *said += EventsToSpeech(answer);
  }
  return answer;
}

Frame LookingLike(const std::string& scene) { return {.looks = {{scene, 1}}}; }

}  // namespace

TEST_CASE("a room is a doctor's office in a clinic, named or inferred, and an office elsewhere") {
  CHECK(Engine().Query(kDeskAndCouch).scene == "office");
  CHECK(Engine({.building = "Clinic"}).Query(kDeskAndCouch).scene == "doctors_office");
  for (const auto& [rooms, building, scene] :
       {std::tuple(std::array{"waiting_room", "radiology_room", "hospital_room"}, "hospital",
                   "doctors_office"),
        std::tuple(std::array{"conference_room", "office_cubicles", "breakroom"}, "office",
                   "office")}) {
    Tracker tracker(Engine(), 5);
    Answer last;
    for (const char* room : rooms) last = Stay(tracker, LookingLike(room), 8);
    CHECK(last.building == building);
    CHECK(Stay(tracker, kDeskAndCouch, 8).scene == scene);
  }
  CheckFails(Error::Kind::kNotFound, "school", [] { Engine({.building = "spaceship"}); });
}

TEST_CASE("a belief about the building gives way to what is seen next") {
  Tracker tracker(Engine(), 5);
  for (const char* room : {"waiting_room", "radiology_room", "hospital_room"})
    Stay(tracker, LookingLike(room), 60);
  CHECK(Stay(tracker, LookingLike("subway_station/platform"), 5).scene ==
        "subway_station/platform");
  CHECK(Stay(tracker, LookingLike("ticket_hall"), 20).building == "station");
}

TEST_CASE("each flight of stairs is announced from one frame, once, and under --find too") {
  Tracker tracker(Engine(), 5);
  std::string said;
  for (const double seconds : {0.2, 10.0}) {
    Stay(tracker, LookingLike("corridor"), 10);
    Stay(tracker, LookingLike("staircase"), seconds, &said);
  }
  CHECK(said == "Caution: stairs in view.Caution: stairs in view.");
  const Answer answer = Stay(tracker, LookingLike("escalator/indoor"), 0.2);
  CHECK(EventsToMessages(answer, {.find = "toilet"}).at(0).urgency == Message::Urgency::kHazard);
}

TEST_CASE("no list of scenes silences a warning of stairs") {
  Tracker tracker(Engine({.scenes = {"corridor", "office"}}), 5);
  const Frame steps = {.looks = {{"corridor", 0.7F}, {"backstairs", 0.1F}, {"staircase", 0.2F}}};
  CHECK(EventsToSpeech(tracker.Update(steps)) == "Caution: stairs in view.");
}

TEST_CASE("near-synonyms do not split the vote, and a clear or listed kind keeps its name") {
  const Frame beds = {
      .looks = {
          {"bedchamber", 0.3F}, {"hotel_room", 0.3F}, {"dorm_room", 0.3F}, {"bedroom", 0.1F}}};
  const Answer joined = Engine().Query(beds);
  CHECK(joined.scene == "bedroom");
  CHECK(joined.confident);
  CHECK(Engine().Query(LookingLike("hotel_room")).scene == "hotel_room");
  const Answer apart = Engine({.scenes = {"bedroom", "hotel_room", "dorm_room"}}).Query(beds);
  CHECK_FALSE(apart.confident);
}

TEST_CASE(
    "whatever the evidence, the ranking is in order, sums to at most 1, and sets `confident`") {
  const Engine engine;
  const std::vector<std::string> scenes = engine.Scenes();
  const std::vector<std::string> names = {"bed",  "wall", "sink",  "desk",         "tractor",
                                          "qxzv", "oven", "chair", "hospice pump", "sign:toilet"};
  CHECK(rc::check([&] {
    Frame frame;
    for (int i = *rc::gen::inRange(0, 10); i > 0; --i)
      frame.objects.push_back({*rc::gen::elementOf(names)});
    for (int i = *rc::gen::inRange(0, 4); i > 0; --i)
      frame.looks.push_back({*rc::gen::elementOf(scenes), 0.33F});
    const Answer answer = engine.Query(frame, {.top = 900});
    double total = 0, last = answer.confidence;
    for (const auto& place : answer.ranking) {
      RC_ASSERT(place.probability <= last * 1.001 + 1e-9);
      total += last = place.probability;
    }
    RC_ASSERT(total <= 1.001);
    RC_ASSERT(answer.confident == (answer.confidence >= 0.8));
  }));
}

TEST_CASE("where the scene is unclear, the level that is sure is said") {
  const Frame shop = {.looks = {{"shoe_shop", 0.33F}, {"gift_shop", 0.33F}, {"drugstore", 0.33F}}};
  CHECK(ToSpeech(Engine().Query(shop), {}) == "Place: a shop or a place to eat.");
}

}  // namespace placegraph
