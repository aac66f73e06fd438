// A map's edits and its file.
#include <rapidcheck.h>

#include <set>

#include "graph/map/layout.hpp"
#include "graph/map/map_file.hpp"
#include "graph/map/rooms.hpp"
#include "tests/support/buildings.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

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
    for (size_t i = 0; seed % 3 == 0 && i < building.rooms.size(); i += 2) {
      Building::Room& room = building.rooms[i];
      room.level = i % 3, room.position.reset();
      room.objects[0].pose = room.poses.emplace_back(Pose{0.1, -2, 3, 1.0 / 3});
    }
    if (!building.connections.empty()) building.connections[0].poses = {Pose{1, 2}, Pose{3, 4}};
    RC_ASSERT(MapFromJson(ToJson(building), "map") == building);
    const std::vector<Cell> cells = LayOut(building).cells;
    RC_ASSERT(std::set(cells.begin(), cells.end()).size() == building.rooms.size());
  }));
}

TEST_CASE("each level is drawn under its heading, and its rooms by their positions") {
  const Layout layout = LayOut({{{.name = "east", .position = {{9, 0, 0}}, .level = 0},
                                 {.name = "shed"},
                                 {.name = "attic", .level = 2},
                                 {.name = "west", .position = {{0, 0, 0}}, .level = 0}}});
  CHECK(layout.headings ==
        decltype(layout.headings){{0, "Level 2"}, {2, "Level 0"}, {4, "Level not known"}});
  CHECK(layout.cells == std::vector<Cell>{{2, 3}, {0, 5}, {0, 1}, {0, 3}});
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
