// Routes over a map, and where to look for a thing.
#include <rapidcheck.h>

#include <cmath>
#include <numeric>

#include "query/route/paths.hpp"
#include "tests/support/buildings.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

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
  CHECK(map.FindRoute("hall", "Mr Xyzzy").sentences[0] == "The map has no way to Mr Xyzzy.");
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
    const WayGraph graph(building);
    const Paths paths(graph, 0, [](size_t, size_t) { return Paths::Passage::kOpen; });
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

}  // namespace
}  // namespace placegraph
