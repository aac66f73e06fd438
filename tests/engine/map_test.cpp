#include "placegraph/map.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "graph/map/layout.hpp"
#include "graph/map/map_file.hpp"
#include "graph/map/rooms.hpp"
#include "placegraph/speech.hpp"
#include "query/route/paths.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using Names = std::vector<std::string>;

constexpr double kNoon = 1'800'000'000, kHour = 3600, kDay = 24 * kHour;

Building::Room Room(const std::string& name, const std::string& scene, const Names& things,
                    std::optional<double> seen = {}) {
  Building::Room room = {name, scene, !scene.empty()};
  for (const std::string& thing : things) room.objects.push_back({thing, 1, seen});
  return room;
}

// kitchen -3- hall -stairs, 6- landing -2- guest bedroom; hall -lift, 20- landing -4- bedroom.
Building House() {
  return {{Room("kitchen", "kitchen", {"stove", "sink", "toaster"}),
           Room("hall", "corridor", {"coat rack"}), Room("landing", "corridor", {}),
           Room("guest bedroom", "bedroom", {"bed", "suitcase"}),
           Room("main bedroom", "bedroom", {"bed", "crib"}), Room("shed", "", {"spade"})},
          {{0, 1, 3}, {1, 2, 6, "stairs"}, {1, 2, 20, "lift"}, {2, 3, 2}, {2, 4, 4}}};
}

Engine With(const Building& building) {
  return Engine({.map = std::make_shared<Building>(building)});
}

Names RoomsOf(const Search& search) {
  Names rooms;
  for (const Search::Place& place : search.rooms) rooms.push_back(place.room);
  return rooms;
}

Frame Showing(const Names& things) {
  Frame frame;
  for (const std::string& thing : things) frame.objects.push_back({thing});
  return frame;
}

// Each of the views lasts four seconds.
std::vector<Frame> Walk(const std::vector<Frame>& views) {
  std::vector<Frame> frames;
  for (const Frame& view : views) frames.insert(frames.end(), 20, view);
  for (size_t i = 0; i < frames.size(); ++i) frames[i].t = 0.2 * static_cast<double>(i);
  return frames;
}

MapEditor::Frames Each(const std::vector<Frame>& frames) {
  return [frames, next = size_t{0}]() mutable {
    return next < frames.size() ? std::optional(frames[next++]) : std::nullopt;
  };
}

Building Mapped(const std::vector<Frame>& views) {
  Building building;
  MapEditor(building, Engine(), kNoon).AddWalk(Each(Walk(views)));
  return building;
}

Names NamesOf(const Building& building) {
  Names names;
  for (const Building::Room& room : building.rooms) names.push_back(room.name);
  return names;
}

Building AnyBuilding(uint32_t seed) {
  std::mt19937 random(seed);
  const Names words = {"a\"b", "<i>", "é", "寝室", "x\\y", "7", "a\nb"};
  const auto word = [&] { return words[random() % words.size()]; };
  Building building;
  for (size_t i = 0, rooms = 1 + random() % 12; i < rooms; ++i) {
    building.rooms.push_back(
        {word() + " no " + std::to_string(i),
         word(),
         random() % 2 == 0,
         {{word(), 1 + static_cast<uint32_t>(random() % 9),
           kNoon + static_cast<double>(random() % 999)}},
         {{"exit", word(), word(), "left"}},
         {{"builtin-1/room", std::vector(256, static_cast<int8_t>(random())), kNoon}}});
    for (size_t other = 0; other < i; ++other) {
      if (random() % 3 == 0)
        building.connections.push_back({i, other, static_cast<double>(random() % 40) / 4});
    }
  }
  return building;
}

const Frame kKitchen = Showing({"stove", "refrigerator", "sink"}),
            kLounge = Showing({"sofa", "television", "coffee table"}),
            kGuests = Showing({"bed", "suitcase", "night stand"}),
            kOwn = Showing({"bed", "guitar", "fan", "laptop"});

TEST_CASE("a route is the shortest, and one that avoids stairs takes the lift") {
  const Navigator map(With(House()));
  const Route route = map.FindRoute("Kitchen", "the guest_bedroom");
  CHECK(route.distance == 11);
  CHECK(route.sentences == Names{"Go to the hall, 3 metres.",
                                 "Take the stairs to the landing, 6 metres.",
                                 "Go to the guest bedroom, 2 metres."});
  for (const char* steps : {"stairs", "Steps", "staircase", "Treppe"})
    CHECK(map.FindRoute("kitchen", "guest bedroom", Names{steps}).distance == 25);
  CHECK_FALSE(map.FindRoute("kitchen", "guest bedroom", Names{"stairs", "elevator"}).is_found);
  CHECK_FALSE(map.FindRoute("kitchen", "guest bedroom", Names{"hall"}).is_found);
  CHECK_THROWS_AS(map.FindRoute("kitchen", "guest bedroom", Names{"stiars"}), Error);
  CHECK(map.FindRoute("hall", "hall").sentences == Names{"You are in the hall."});
}

TEST_CASE(
    "steps are avoided however the map words them, and so is a climb that it leaves unexplained") {
  const auto has_way = [](const Building& building, const char* avoid = "stairs") {
    return Navigator(With(building)).FindRoute("a", "b", Names{avoid}).is_found;
  };
  for (const char* via : {"2 steps down", "step up", "Stufen", "back stairs"})
    CHECK_FALSE(has_way({{{"a"}, {"b"}}, {{0, 1, {}, via}}}));
  CHECK_FALSE(has_way({{{"a"}, {"b"}, {"Stairwell B"}}, {{0, 2}, {2, 1}}}));
  CHECK_FALSE(has_way({{{"a"}, {"b"}}, {{0, 1, {}, "goods lift"}}}, "stairs,lift"));
  Building halves = {
      {{.name = "a", .position = {{0, 0, 0}}}, {.name = "b", .position = {{4, 0, 1.4}}}}, {{0, 1}}};
  CHECK_FALSE(has_way(halves));
  halves.connections[0].via = "ramp";
  CHECK(has_way(halves));
}

TEST_CASE("a room with another number is not this one") {
  const Engine engine = With({{Room("Room 101", "office", {"desk", "monitor", "keyboard"})}});
  CHECK(engine.Query({"desk", "monitor", "keyboard"}).room == "Room 101");
  CHECK(engine.Query({"desk", "monitor", "keyboard", "sign:number#305"}).room == "");
}

TEST_CASE("a second walk over a map adds no rooms, and a time in milliseconds is refused") {
  const Frame plain = Showing({"bed", "pillow", "lamp"});
  Building building = Mapped({kKitchen, kLounge, plain});
  MapEditor(building).AddWalk(Each(Walk({kKitchen, kLounge, plain})));
  CHECK(building.rooms.size() == 3);
  CHECK_THROWS_AS(MapEditor(building, Engine(), 1000 * kNoon), Error);
  CHECK_THROWS_AS(ParseTime("2027-02-31"), Error);
}

TEST_CASE("a route leads to the nearest of a kind, to a thing, or else to a sign") {
  Building house = House();
  house.rooms[1].signs = {{"toilet", "", "Toilets", "left"}};
  const Navigator map(With(house));
  CHECK(map.FindRoute("kitchen", "bedroom").room == "guest bedroom");
  CHECK(map.FindRoute("kitchen", "crib").room == "main bedroom");
  CHECK(map.FindRoute("hall", "kettle").room == "kitchen");
  CHECK_FALSE(map.FindRoute("hall", "spade").is_found);
  CHECK(map.FindRoute("hall", "spade").sentences ==
        Names{"The map has no way to the spade.", "It was seen in the shed."});
  CHECK(map.FindRoute("hall", "gest bedroom").sentences.back() ==
        "Did you mean the guest bedroom?");
  const Route route = map.FindRoute("kitchen", "bathroom");
  CHECK_FALSE(route.is_found);
  CHECK(route.sentences == Names{"The map has only a sign for the bathroom.",
                                 "Go to the hall, 3 metres.",
                                 "In the hall, a sign says toilet: go left, as you face it."});
}

TEST_CASE("shortest paths agree with Floyd and Warshall's") {
  CHECK(rc::check([](uint32_t seed) {
    const Building building = AnyBuilding(seed);
    const size_t rooms = building.rooms.size();
    std::vector<std::vector<double>> lengths(rooms, std::vector<double>(rooms, INFINITY));
    for (size_t i = 0; i < rooms; ++i) lengths[i][i] = 0;
    for (const auto& link : building.connections)
      lengths[link.from][link.to] = lengths[link.to][link.from] = link.distance.value_or(0);
    for (size_t k = 0; k < rooms; ++k) {
      for (std::vector<double>& row : lengths) {
        for (size_t j = 0; j < rooms; ++j) row[j] = std::min(row[j], row[k] + lengths[k][j]);
      }
    }
    const Paths paths(building, 0, [](size_t) { return Paths::Passage::kOpen; });
    for (size_t room = 0; room < rooms; ++room) {
      double walked = 0;
      for (const auto& link : paths.PathTo(room)) walked += link.distance.value_or(0);
      RC_ASSERT(paths.Length(room) == lengths[0][room]);
      RC_ASSERT(std::isinf(lengths[0][room]) || walked == lengths[0][room]);
    }
  }));
}

TEST_CASE("a sighting fades for what is carried, and hardly for furniture") {
  const Building building = {{Room("den", "bedroom", {"cell phone", "piano", "Anna's mug"}, kNoon),
                              Room("hall", "corridor", {})}};
  const Navigator map(With(building));
  const auto chance = [&](const char* thing, double age) {
    return map.Where(thing, {.now = kNoon + age}).rooms[0].probability;
  };
  CHECK(chance("cell phone", 0) == doctest::Approx(0.97));
  CHECK(chance("cell phone", 8 * kHour) ==
        doctest::Approx(std::midpoint(0.97, chance("cell phone", 99 * kDay))));
  CHECK(chance("cell phone", 7 * kDay) < 0.5);
  CHECK(chance("piano", 7 * kDay) > 0.96);
  CHECK(map.Where("piano", {.now = kNoon + 2.5 * kHour}).rooms[0].reason ==
        "seen there 2 hours ago");
  CHECK(chance("mug", 0) == doctest::Approx(0.97));
  CHECK(chance("Ben's mug", 0) < 0.5);
}

TEST_CASE("a thing's lead, case or charger is not the thing") {
  const Navigator map(
      With({{Room("den", "bedroom", {"kettle lead", "laptop charger", "red mug"})}}));
  CHECK(map.Where("kettle").rooms[0].probability < 0.3);
  CHECK(map.Where("laptop").rooms[0].probability < 0.3);
  CHECK(map.Where("kettle lead").rooms[0].reason == "seen there");
  CHECK(map.Where("mug").rooms[0].reason == "red mug seen there");
}

TEST_CASE("a later visit that missed a thing weakens its sighting, by how much it saw") {
  const auto revisited = [](const Names& things) {
    Building building = {{Room("den", "bedroom", {"cell phone", "bed", "desk", "lamp"}, kNoon)}};
    MapEditor(building, Engine(), kNoon + 8 * kHour).Teach("den", Each({Showing(things)}));
    return building;
  };
  const auto found = [&](const Names& things, double age = 8 * kHour) {
    return Navigator(With(revisited(things))).Where("cell phone", {.now = kNoon + age}).rooms[0];
  };
  // It stays with even odds, and is then overlooked one time in ten: 1 to 10.
  const Names all = {"bed", "desk", "lamp"};
  CHECK(found(all).probability ==
        doctest::Approx(std::lerp(found(all, 99 * kDay).probability, 0.97, 1.0 / 11)));
  CHECK(found(all).reason == "seen there 8 hours ago, but not on a later visit");
  CHECK(found({"bed"}).probability > found(all).probability + 0.15);
  CHECK(Diff(revisited({}), revisited(all)) == Names{"cell phone is gone from den"});
  CHECK(Diff(revisited({}), revisited({"bed"})).empty());
}

TEST_CASE("the room where a thing was seen last comes first") {
  const Building building = {
      {Room("a", "office", {"laptop"}, kNoon), Room("b", "bathroom", {"laptop"}, kNoon + kHour)}};
  CHECK(RoomsOf(Navigator(With(building)).Where("laptop", {.now = kNoon + kHour})) ==
        Names{"b", "a"});
}

TEST_CASE("a search goes by kind, by distance, and past the rooms that were searched") {
  const Navigator map(With(House()));
  CHECK(map.Where("kettle").rooms[0].room == "kitchen");
  CHECK(RoomsOf(map.Where("bed", {.from = "main bedroom", .top = 2})) ==
        Names{"main bedroom", "guest bedroom"});
  CHECK(RoomsOf(map.Where("bed", {.from = "kitchen", .top = 2})) ==
        Names{"guest bedroom", "main bedroom"});
  CHECK(map.Where("bed", {.from = "kitchen", .searched = {"guest bedroom"}}).rooms[0].distance ==
        13);
  const Search::Place last = map.Where("spade", {.from = "hall"}).rooms.back();
  CHECK((last.room == "shed" && !last.is_reachable));
  CHECK_FALSE(map.Where("zzyzx").is_known);
}

TEST_CASE("a room is told from its twin, and neither a tie nor a stranger is guessed") {
  const Engine engine = With(House());
  CHECK(engine.Query({"bed", "crib"}).room == "main bedroom");
  CHECK(engine.Query({"bed", "suitcase"}).room == "guest bedroom");
  CHECK(engine.Query({"bed"}).room == "");
  CHECK(engine.Query({"toilet", "bathtub"}).room == "");
  CHECK(engine.Query({"bed", "guitar", "aquarium", "desk"}).room == "");
  CHECK_FALSE(Engine().Query({"bed"}).room.has_value());
}

TEST_CASE("views tell rooms apart that have the same things") {
  const auto seen = [](size_t axis) {
    Frame frame = kGuests;
    frame.views = {{"builtin-1/room", std::vector<float>(256)}};
    frame.views[0].values[axis] = 1;
    return frame;
  };
  Building building;
  MapEditor editor(building);
  editor.Teach("red room", Each({seen(0)}));
  editor.Teach("blue room", Each({seen(1), seen(1)}));
  CHECK(building.rooms[1].views.size() == 1);
  const Engine engine = With(building);
  CHECK(ToSpeech(engine.Query(seen(1)), {}) == "Place: the blue room.");
  CHECK(engine.Query(seen(2)).room == "");
  CHECK_THROWS_AS(engine.Query(Frame{.views = {{"builtin-1/room", {1}}}}), Error);
}

TEST_CASE("connections and plates tell twins apart on the way") {
  const Building building = {{Room("kitchen", "kitchen", {"stove", "refrigerator", "sink"}),
                              Room("lounge", "living_room", {"sofa", "television", "coffee table"}),
                              Room("12", "bedroom", {"bed", "suitcase", "night stand"}),
                              Room("14", "bedroom", {"bed", "suitcase", "night stand"})},
                             {{0, 1}, {0, 2}, {1, 3}}};
  const auto heard = [engine = With(building)](const std::vector<Frame>& views) {
    Tracker tracker(engine);
    Names rooms;
    for (const Frame& frame : Walk(views)) {
      for (const Answer::Event& event : tracker.Update(frame).events) {
        if (!event.room.empty()) rooms.push_back(event.room);
      }
    }
    return rooms;
  };
  CHECK(heard({kKitchen, kGuests}) == Names{"kitchen", "12"});
  CHECK(heard({kKitchen, kLounge, kGuests}) == Names{"kitchen", "lounge", "14"});
  CHECK(heard({kGuests, kGuests}).empty());
  Frame at_door = kKitchen;
  at_door.signs = {{.label = "number", .text = "14"}};
  CHECK(heard({at_door, kGuests}) == Names{"kitchen", "14"});
  CHECK(heard({at_door, kKitchen, kKitchen}) == Names{"kitchen"});
  CHECK(heard({kKitchen, Showing({"toilet", "bathtub"}), kKitchen}) == Names{"kitchen", "kitchen"});
}

TEST_CASE("a room that is entered again is the same room, and another of its kind is not") {
  const Building building = Mapped({kLounge, kGuests, kLounge, kOwn, kLounge, kGuests});
  CHECK(NamesOf(building) == Names{"living room", "bedroom", "bedroom 2"});
  CHECK(building.connections ==
        std::vector<Building::Connection>{{0, 1, {}, "", WayKind::kUnknown},
                                          {0, 2, {}, "", WayKind::kUnknown}});
  CHECK(building.rooms[0].objects.size() == 3);
  CHECK(building.rooms[1].objects[0].seen == kNoon);
  CHECK(building.rooms[2].objects[0].seen == kNoon - 8);
  CHECK(NamesOf(Mapped({kGuests, {}, kOwn, {}, kOwn})) == Names{"bedroom", "bedroom 2"});
}

TEST_CASE("a door plate names the room behind it, and parts it from its twin") {
  const auto door = [](const char* number) {
    Frame frame = kLounge;
    frame.signs = {{.label = "number", .text = number}};
    return frame;
  };
  CHECK(NamesOf(Mapped({kLounge, door("B306"), kGuests, kLounge, door("B307"), kGuests, kLounge,
                        door("B306"), kGuests})) == Names{"living room", "B306", "B307"});
}

TEST_CASE("steps on the way mark that connection, and no other") {
  const Frame steps = {.signs = {{.label = "stairs"}}};
  CHECK(Mapped({kLounge, steps, kGuests, kKitchen}).connections ==
        std::vector<Building::Connection>{{0, 1, {}, "stairs", WayKind::kStairs},
                                          {1, 2, {}, "", WayKind::kUnknown}});
}

TEST_CASE("two flights of stairs stay two, and one that is climbed twice stays one") {
  const Frame flight = Showing({"stairs", "handrail", "banister"});
  CHECK(NamesOf(Mapped({kLounge, flight, kGuests, flight, kLounge, kKitchen, flight, kOwn})) ==
        Names{"living room", "staircase", "bedroom", "kitchen", "staircase 2", "bedroom 2"});
}

TEST_CASE("a walk keeps steps that it saw on the way there, or that lie between two corridors") {
  const Frame flight = Showing({"stairs", "handrail", "banister"}), wall = Showing({"wall"});
  const Frame corridor = {.looks = {{"corridor", 0.9F}}};
  const Frame foot = Showing({"sofa", "television", "coffee table", "stairs"});
  for (const std::vector<Frame>& walk : {std::vector{kLounge, foot, wall, wall, kGuests},
                                         {kLounge, flight, kGuests, {}, kLounge},
                                         {kLounge, corridor, flight, corridor, kGuests}}) {
    const Navigator map(With(Mapped(walk)));
    CHECK(map.FindRoute("living room", "bedroom").is_found);
    CHECK_FALSE(map.FindRoute("living room", "bedroom", Names{"stairs"}).is_found);
  }
}

TEST_CASE("joined and forgotten rooms take their connections with them") {
  Building house = House();
  MapEditor editor(house);
  CHECK_THROWS_AS(editor.Join("hall", "landing"), Error);
  editor.Connect("hall", "landing", {}, "", {WayKind::kLevel});
  editor.Join("hall", "landing");
  editor.Forget("kitchen");
  editor.Rename("shed", "Shed 2");
  CHECK(NamesOf(house) == Names{"hall", "guest bedroom", "main bedroom", "Shed 2"});
  CHECK(house.connections == std::vector<Building::Connection>{{0, 1, 2}, {0, 2, 4}});
  CHECK_THROWS_AS(editor.Rename("hall", "Guest Bedroom"), Error);
  CHECK_THROWS_AS(editor.Connect("hall", "hall"), Error);
}

TEST_CASE("a diff tells moves and new names") {
  Building after = House();
  after.rooms[1].objects.push_back(after.rooms[3].objects.back());
  after.rooms[3].objects.pop_back();
  after.rooms[0].name = "galley";
  after.connections.pop_back();
  CHECK(Diff(House(), after) == Names{"kitchen is now named galley",
                                      "suitcase moved from guest bedroom to hall",
                                      "lost connection: landing to main bedroom, 4.0 m"});
  CHECK(Diff(after, after).empty());
}

TEST_CASE("any building comes back from its file, and is laid out with no two rooms in one cell") {
  CHECK(rc::check([](uint32_t seed) {
    Building building = AnyBuilding(seed);
    for (size_t i = 0; seed % 2 == 0 && i < building.rooms.size(); ++i)
      building.rooms[i].position = {static_cast<double>(i % 2), 0.1,
                                    static_cast<double>(i % 3 * 3)};
    RC_ASSERT(MapFromJson(ToJson(building), "map") == building);
    const std::vector<Cell> cells = LayOut(building);
    RC_ASSERT(std::set(cells.begin(), cells.end()).size() == building.rooms.size());
  }));
}

TEST_CASE("times are UTC unless they say otherwise") {
  CHECK(ParseTime("1970-01-02") == kDay);
  CHECK(ParseTime("1970-01-02T03:00:00+01:00") == kDay + 2 * kHour);
  for (const char* time : {"1970-01-02 00:01:01Z", "1970-01-02 00:01:01", "1970-01-02T00:01:01"})
    CHECK(ParseTime(time) == kDay + 61);
  CHECK(TimeText(kDay + 61) == "1970-01-02T00:01:01Z");
  CHECK_THROWS_AS(ParseTime("yesterday"), Error);
}

}  // namespace
}  // namespace placegraph
