// Prints the milliseconds that `where`, `route` and a tracked frame take on a map of 1,000 rooms
// with 100 objects each, beside one pass over those objects' names.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <random>

#include "placegraph/explore.hpp"
#include "placegraph/map.hpp"

namespace {

using namespace placegraph;

constexpr size_t kRooms = 1000, kThings = 100, kRow = 40;

Building LargeBuilding() {
  const std::vector<NodeFigures> objects = Explorer().Info().objects;
  std::mt19937 random(1);
  Building building;
  for (size_t i = 0; i < kRooms; ++i) {
    Building::Room& room = building.rooms.emplace_back(Building::Room{fmt::format("room {}", i)});
    while (room.objects.size() < kThings)
      room.objects.push_back({objects[random() % objects.size()].name});
    if (i % kRow > 0) building.connections.push_back({i - 1, i, 4});
    if (i >= kRow) building.connections.push_back({i - kRow, i, 6, i % 7 > 0 ? "stairs" : "lift"});
  }
  return building;
}

template <typename Action>
void Report(const char* name, Action action) {
  constexpr int kCalls = 50;
  const std::clock_t start = std::clock();
  for (int i = 0; i < kCalls; ++i) action();
  fmt::print("{:<28}{:.2f} ms\n", name, 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC / kCalls);
}

// With a feed and two of its ids, it times that instead.
void TimePublished(const char* feed, const char* from, const char* to) {
  const Engine plain;
  Report("import", [&] {
    Building building;
    MapEditor(building, plain).Import(feed);
  });
  const Navigator map(Engine({.map = ReadMap(feed)}));
  const std::vector<std::string> stairs = {"stairs"};
  Report("route", [&] { map.FindRoute(from, to); });
  Report("route with no stairs", [&] { map.FindRoute(from, to, stairs); });
  Report("route to the nearest exit", [&] { map.FindRoute(to, "exit"); });
}

}  // namespace

int main(int count, char** arguments) try {
  if (count == 4) return TimePublished(arguments[1], arguments[2], arguments[3]), 0;
  const auto building = std::make_shared<Building>(LargeBuilding());
  const Engine engine({.map = building});
  const Navigator map(engine);
  Tracker tracker(engine);
  const std::vector<std::string> stairs = {"stairs"};
  ptrdiff_t found = 0;
  Report("a search of every name", [&] {
    for (const auto& room : building->rooms)
      found += std::ranges::count(room.objects, "kettle", &Building::Thing::name);
  });
  Report("where --from", [&] { map.Where("kettle", {.from = "room 0"}); });
  Report("route to a room", [&] { map.FindRoute("room 0", "room 999", stairs); });
  Report("route to a kind", [&] { map.FindRoute("room 0", "kitchen", stairs); });
  Report("route to an object", [&] { map.FindRoute("room 0", "kettle", stairs); });
  Report("a tracked frame", [&] { tracker.Update(std::vector<Object>{{"bed"}, {"lamp"}}); });
  return found > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
