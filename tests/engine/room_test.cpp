// Which room this is, and the rooms that a walk finds.
#include "graph/map/map_file.hpp"
#include "graph/map/rooms.hpp"
#include "placegraph/speech.hpp"
#include "tests/support/buildings.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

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

}  // namespace
}  // namespace placegraph
