// What a tracker announces, on generated walks, against what their scripts say should be heard.
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "query/train/random.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/rooms.hpp"

namespace placegraph {
namespace {

struct Spot {
  std::string scene, room, plate;
  std::vector<Object> objects;
};

// Only their door plates tell the offices apart.
const std::vector<Spot> kSpots = {
    {"kitchen", "galley", "", {{"stove"}, {"refrigerator"}}},
    {"bedroom", "cabin", "", {{"bed"}, {"pillow"}}},
    {"bathroom", "heads", "", {{"toilet"}, {"towel"}}},
    {"office", "office 210", "210", {{"desk"}, {"monitor"}, {"keyboard"}}},
    {"office", "office 218", "218", {{"desk"}, {"monitor"}, {"keyboard"}}}};

const Engine& EngineOfSpots(bool has_map) {
  static const Engine kPlain = OpenEngine(SamplePack(), {}), kMapped = [] {
    const auto map = std::make_shared<Building>();
    for (const Spot& spot : kSpots) {
      for (size_t other = 0; other < map->rooms.size(); ++other)
        map->connections.push_back({other, map->rooms.size()});
      Building::Room& room = map->rooms.emplace_back(Building::Room{spot.room, spot.scene, true});
      for (const Object& object : spot.objects) room.objects.push_back({object.name});
    }
    return OpenEngine(SamplePack(), {.map = map});
  }();
  return has_map ? kMapped : kPlain;
}

struct Heard {
  std::vector<std::string> places, signs;

  void Add(const Answer::Event& event) {
    if (!event.entered.empty())
      return places.push_back(event.room.empty() ? event.entered : event.room);
    if (event.sign.sign != "number") signs.push_back(event.sign.sign + ' ' + event.sign.direction);
  }
};

// What is in view, and when. No length is near one of the manual's limits, where the moment of a
// frame would rightly decide.
class Script {
 public:
  Script(Random& random, bool has_glimpses) : has_map_(random.Below(2) == 0) {
    const Spot* last = nullptr;
    while (expected.places.size() < 4) {
      const Spot& spot = kSpots[random.Below(kSpots.size())];
      if (last != nullptr && last->scene == spot.scene) continue;
      last = &spot;
      if (!spot.plate.empty())
        Show(stays_, {.signs = {{.label = "number", .text = spot.plate}}}, 1.5);
      Show(stays_, {.objects = spot.objects}, random.Between(5, 7));
      expected.places.push_back(has_map_ ? spot.room : spot.scene);
    }
    // Of each kind of sign: the way that the listener was told last, and when it was last in view.
    std::map<std::string, std::pair<std::string, double>> told;
    while (End(signs_) < End(stays_) - 5) {
      const Sign sign = {.label = random.Below(3) == 0 ? "lift" : "exit",
                         .direction = random.Below(2) == 0 ? "left" : "right"};
      auto& [way, seen] = told[sign.label];
      const double start = Show(signs_, {}, random.Between(1.6F, 3));
      if (std::abs(start - seen - 10) < 2.5) continue;
      const bool is_glimpse = random.Below(4) == 0 && has_glimpses;
      Show(signs_, {.signs = {sign}},
           is_glimpse ? random.Between(0.02F, 0.1F) : random.Between(1.4F, 2));
      if (is_glimpse) continue;
      if (way != sign.direction || start - seen > 10)
        expected.signs.push_back(sign.label + ' ' + sign.direction);
      way = sign.direction;
      seen = End(signs_);
    }
  }

  // The stamps are a few milliseconds off, as a camera's are.
  std::vector<Frame> Film(double rate, Random& random) const {
    std::vector<Frame> frames;
    const double phase = random.Between(0, 1);
    for (int i = 0; (i + phase) / rate < End(stays_); ++i) {
      const double t = (i + phase) / rate;
      Frame& frame = frames.emplace_back(stays_.upper_bound(t)->second);
      if (const auto sign = signs_.upper_bound(t); sign != signs_.end())
        frame.signs.insert(frame.signs.end(), sign->second.signs.begin(), sign->second.signs.end());
      frame.t = 1.7e9 + t + random.Between(-0.003F, 0.003F);
    }
    return frames;
  }

  void Check(const std::vector<Frame>& frames) const {
    Tracker tracker(EngineOfSpots(has_map_));
    Heard heard;
    for (const Frame& frame : frames) {
      for (const Answer::Event& event : tracker.Update(frame).events) heard.Add(event);
    }
    RC_ASSERT(heard.signs == expected.signs);
    RC_ASSERT(heard.places == expected.places);
  }

  Heard expected;

 private:
  using Timeline = std::map<double, Frame>;  // By the time at which each view ends.

  static double End(const Timeline& line) { return line.empty() ? 0 : line.rbegin()->first; }
  static double Show(Timeline& line, const Frame& view, double seconds) {
    return line.emplace(End(line) + seconds, view).first->first;
  }

  bool has_map_;
  Timeline stays_, signs_;
};

// Calls `spoil` with one frame of each walk, which is filmed at 5 to 60 frames a second.
template <typename Spoil>
bool HoldsOnAnyWalk(Spoil spoil, bool has_glimpses = true) {
  return rc::check([&] {
    Random random(*rc::gen::resize(100, rc::gen::arbitrary<uint32_t>()));
    const Script script(random, has_glimpses);
    std::vector<Frame> frames =
        script.Film(5 * std::pow(12, std::pow(random.Between(0, 1), 2)), random);
    spoil(frames[random.Below(frames.size())], random);
    script.Check(frames);
  });
}

}  // namespace

TEST_CASE("what is announced does not depend on the frame rate, from 5 a second up") {
  CHECK(HoldsOnAnyWalk([](Frame&, Random&) {}));
}

TEST_CASE("what is announced does not depend on one stray stamp") {
  CHECK(HoldsOnAnyWalk([](Frame& frame, Random& random) {
    const double error = std::pow(10, random.Between(-1.5F, 2.5F)), t = frame.t.value_or(0);
    frame.t =
        std::vector<std::optional<double>>{t + error, t + error, t - error, 0, {}}[random.Below(5)];
  }));
}

TEST_CASE("what is announced does not depend on one misread frame") {
  // A glimpse may fall into two readings, so with a misread frame beside it there would be three.
  CHECK(HoldsOnAnyWalk(
      [](Frame& frame, Random& random) {
        frame.objects = kSpots[random.Below(kSpots.size())].objects;
        frame.signs = {{.label = "exit", .direction = random.Below(2) == 0 ? "left" : "right"},
                       {.label = "number", .text = random.Below(2) == 0 ? "210" : "218"},
                       {.label = "men_toilet"}};
      },
      /*has_glimpses=*/false));
}

namespace {

// The directions announced for exit signs at `rate`. A frame shows L, R, both as B, or none as '.'.
std::string Announced(const std::string& frames, double rate, int stray_frame = -1) {
  Tracker tracker(EngineOfSpots(false));
  std::string said;
  for (int i = 0; i < std::ssize(frames); ++i) {
    Frame frame = {.t = 100 + i / rate + (i == stray_frame ? 0.5 : 0)};
    if (frames[i] == 'R' || frames[i] == 'B')
      frame.signs.push_back({.label = "exit", .direction = "right"});
    if (frames[i] == 'L' || frames[i] == 'B')
      frame.signs.push_back({.label = "exit", .direction = "left"});
    for (const Answer::Event& event : tracker.Update(frame).events)
      said += event.sign.direction.substr(0, 1);
  }
  return said;
}

}  // namespace

TEST_CASE("whatever came before, the last word is the sign that stays in view") {
  CHECK(rc::check([] {
    const auto before = *rc::gen::container<std::string>(rc::gen::element('L', 'R', 'R', 'B', '.'));
    RC_ASSERT(Announced(before + "LLLLLLLL", 5).ends_with('l'));
  }));
  CHECK(Announced("LLLLLLBBBBBBLLLLLLLL", 5) == "lrl");
  CHECK(Announced("LLLL" + std::string(40, 'B'), 5) == "lr");
  CHECK(Announced("LLLLRRRRLLLL", 5, /*stray_frame=*/9) == "lrl");
}

TEST_CASE("misreads that are far apart never add up, however fast the camera") {
  for (const double rate : {5, 10, 15, 30, 60}) {
    std::string frames;
    for (int i = 0; i < 40; ++i) frames += "LLLLLLLLLLLLLLR";
    CHECK(Announced(frames, rate) == "l");
  }
}

TEST_CASE("a room expires by the frames' own clock, too") {
  Tracker tracker(EngineOfSpots(true));
  for (int i = 0; i <= 20; ++i)
    tracker.Update(Frame{.objects = kSpots[0].objects, .t = 100 + i / 5.0});
  CHECK(tracker.Room(105) == "galley");
  CHECK(tracker.Room(115).empty());
}

}  // namespace placegraph
