#include <cmath>
#include <functional>

#include "tests/support/checks.hpp"
#include "tests/support/rooms.hpp"

namespace placegraph {
namespace {

const std::vector<Object> kInKitchen = {{"stove"}, {"refrigerator"}},
                          kInBedroom = {{"bed"}, {"pillow"}};

// A camera that shows the tracker one view after another, and keeps what was announced.
class Camera {
 public:
  explicit Camera(double rate) : rate_(rate), tracker_(OpenEngine(SamplePack(), {})) {}

  Answer Look(const std::vector<Object>& objects, double seconds) {
    Answer answer;
    for (int frame = 0; frame < std::max(1, static_cast<int>(seconds * rate_)); ++frame) {
      answer = tracker_.Update(objects, now += 1 / rate_);
      for (const Answer::Event& event : answer.events) events.push_back(ToText(event));
    }
    return answer;
  }

  double now = 1.7e9;
  std::vector<std::string> events;

 private:
  double rate_;
  Tracker tracker_;
};

}  // namespace

TEST_CASE("tracking behaves alike at 2 and at 30 frames a second") {
  for (const double rate : {2, 30}) {
    CAPTURE(rate);
    Camera camera(rate);
    CHECK(camera.Look({}, 1).scene.empty());
    CHECK(camera.Look(kInKitchen, 5).confident);
    CHECK(camera.Look(kInBedroom, 0).scene == "kitchen");  // One misleading frame.
    CHECK(camera.Look(kInKitchen, 2).confident);
    const Answer covered = camera.Look({}, 6);
    CHECK(covered.scene == "kitchen");
    CHECK_FALSE(covered.confident);
    CHECK(camera.Look(kInBedroom, 1.5).scene == "bedroom");
    camera.Look(kInBedroom, 5);
    CHECK(camera.events == std::vector<std::string>{"entered kitchen", "entered bedroom"});
  }
}

TEST_CASE("a long look at something vague does not make it sure") {
  CHECK_FALSE(Camera(30).Look({{"door"}, {"cabinet"}}, 120).confident);
}

TEST_CASE("a long look at faint detections announces nothing") {
  Camera camera(30);
  CHECK_FALSE(
      camera.Look({{"stove", 1, 0.4F}, {"kettle", 1, 0.4F}, {"microwave", 1, 0.4F}}, 10).confident);
  CHECK(camera.events.empty());
}

TEST_CASE("a first frame is answered as a query is, and crossing stamps reset nothing") {
  Camera camera(30);
  CHECK(camera.Look(kInKitchen, 0).confident);
  for (int i = 0; i < 20; ++i) {
    camera.Look(kInKitchen, 0.2);
    camera.now -= 0.05;
  }
  CHECK(camera.events == std::vector<std::string>{"entered kitchen"});
}

TEST_CASE("a long gap, or time that runs backwards, resets the tracker") {
  for (const double jump : {60, -3}) {
    Camera camera(10);
    camera.Look(kInKitchen, 5);
    camera.now += jump;
    CHECK(camera.Look({}, 0).scene.empty());
    CHECK(camera.Look(kInBedroom, 0).scene == "bedroom");
  }
}

TEST_CASE("a place that is out of view is not announced from memory") {
  for (const double gap : {0.0, 1.0, 6.0}) {
    Camera camera(30);
    camera.Look(kInBedroom, 0.7);
    if (gap > 0) camera.Look({}, gap);
    camera.Look(kInKitchen, 5);
    CHECK(camera.events == std::vector<std::string>{"entered kitchen"});
  }
}

TEST_CASE("a place is announced though most frames are empty, or far apart") {
  for (const int empty_frames : {1, 2, 5}) {
    Camera camera(10);
    for (int i = 0; i < 40; ++i)
      camera.Look(i % (empty_frames + 1) == 0 ? kInKitchen : std::vector<Object>(), 0);
    CHECK(camera.events == std::vector<std::string>{"entered kitchen"});
  }
  Camera slow(0.05);
  slow.Look(kInKitchen, 100);
  slow.Look(kInBedroom, 100);
  CHECK(slow.events == std::vector<std::string>{"entered kitchen", "entered bedroom"});
}

TEST_CASE("stamps that are wrong, unset or of several clocks silence nothing") {
  using Stamp = std::function<std::optional<double>(int frame, double t)>;
  std::vector<Stamp> streams = {
      [](int frame, double t) { return frame % 20 == 19 ? 0 : t; },
      [](int frame, double t) { return frame % 20 == 0 ? 0 : t; },
      [](int frame, double t) { return frame % 7 == 3 ? std::nullopt : std::optional(t); },
      [](int frame, double t) { return frame % 20 == 9 ? 1e6 * frame : t; },
      [](int frame, double t) { return t - 0.3 * (frame % 3); },
      [](int, double t) { return std::floor(t); },
      [](int, double) { return 0; }};
  for (const double offset : {0.2, -0.2, 5.0, -5.0, -90.0, 1.7e9}) {
    for (const int period : {2, 15}) {
      streams.emplace_back(
          [=](int frame, double t) { return frame % period == 1 ? t + offset : t; });
    }
  }
  for (size_t stream = 0; stream < streams.size(); ++stream) {
    CAPTURE(stream);
    Tracker tracker(OpenEngine(SamplePack(), {}));
    std::vector<std::string> entered;
    for (int frame = 0; frame < 360; ++frame) {
      const Answer answer = tracker.Update(frame < 180 ? kInKitchen : kInBedroom,
                                           streams[stream](frame, 100 + frame / 30.0));
      for (const Answer::Event& event : answer.events) {
        CHECK(answer.confident);
        entered.push_back(event.entered);
      }
    }
    CHECK(entered == std::vector<std::string>{"kitchen", "bedroom"});
  }
}

TEST_CASE("a frame is late by the clock or by the newest frames, but not by one stray stamp") {
  const auto accepted = [](const std::vector<double>& stamps, double max_age = 2) {
    Tracker tracker(OpenEngine(SamplePack(), {}));
    std::string all;
    double now = 1000;  // One arrives each second.
    for (const double t : stamps) all += tracker.Accepts(t, now++, max_age) ? 'y' : 'n';
    return all;
  };
  CHECK(accepted({999, 998, 1001}) == "yny");
  CHECK(accepted({999, 998, 1001}, 0) == "yyy");
  CHECK(accepted({5, 5.1, 5.2, 5.3, 5.4}) == "yyyyy");  // A slow simulation.
  CHECK(accepted({49, 50, 1, 2, 3, 4}) == "yynnyy");    // A recording in a loop.
  CHECK(accepted({5, 6, 500, 7, 8}) == "yyyyy");
}

TEST_CASE("a room expires when no frame shows it, or no frame comes") {
  const Building map = {{{"galley", "kitchen", true, {{"stove"}, {"refrigerator"}}}}};
  Tracker tracker(OpenEngine(SamplePack(), {.map = std::make_shared<Building>(map)}));
  double now = 0;
  int entered = 0;
  const auto show = [&](const std::vector<Object>& objects, int seconds) {
    Answer answer;
    for (int frame = 0; frame < 5 * seconds; ++frame) {
      now += 0.2;
      tracker.Accepts(now, now, 0);
      answer = tracker.Update(objects, now);
      entered += static_cast<int>(answer.events.size());
    }
    return answer.room;
  };
  CHECK(show(kInKitchen, 5) == "galley");
  CHECK(tracker.Room(now + 9) == "galley");
  CHECK(tracker.Room(now + 11).empty());
  CHECK(show({}, 9) == "galley");
  CHECK(show({}, 2) == "");
  CHECK(show(kInKitchen, 5) == "galley");
  CHECK(entered == 1);
  show({}, 31);
  show(kInKitchen, 5);
  CHECK(entered == 2);
}

TEST_CASE("a sign that every other reading misses is still announced") {
  Camera camera(5);
  for (int i = 0; i < 6; ++i)
    camera.Look(i % 2 == 0 ? std::vector<Object>{{"sign:exit@left"}} : kInKitchen, 0);
  CHECK(camera.events == std::vector<std::string>{"exit: go left"});
}

TEST_CASE("a sign is confirmed over several frames, and announced once") {
  for (const double rate : {2, 30}) {
    Camera camera(rate);
    for (int glimpse = 0; glimpse < 4; ++glimpse) {
      CHECK(camera.Look({{"sign:exit@right"}, {"sign:exit@right"}, {"sign:exit@right"}}, 0)
                .directions.empty());
      camera.Look({}, 3);
    }
    CHECK(camera.Look({{"sign:exit#3@left"}}, 4).directions.size() == 1);
    camera.Look({}, 2);
    camera.Look({{"sign:exit#3@left"}}, 4);
    CHECK(camera.events == std::vector<std::string>{"exit 3: go left"});
    camera.Look({}, 15);
    camera.Look({{"sign:exit#3@left"}}, 4);
    CHECK(camera.events.size() == 2);
  }
}

}  // namespace placegraph
