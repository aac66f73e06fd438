#pragma once

#include <random>

#include "placegraph/map.hpp"

// Buildings and walks for the tests of maps.
namespace placegraph {

using Names = std::vector<std::string>;

inline constexpr double kNoon = 1'800'000'000, kHour = 3600, kDay = 24 * kHour;

inline Building::Room Room(const std::string& name, const std::string& scene, const Names& things,
                           std::optional<double> seen = {}) {
  Building::Room room = {name, scene, !scene.empty()};
  for (const std::string& thing : things) room.objects.push_back({thing, 1, seen});
  return room;
}

// kitchen -3- hall -stairs, 6- landing -2- guest bedroom; hall -lift, 20- landing -4- bedroom.
inline Building House() {
  return {{Room("kitchen", "kitchen", {"stove", "sink", "toaster"}),
           Room("hall", "corridor", {"coat rack"}), Room("landing", "corridor", {}),
           Room("guest bedroom", "bedroom", {"bed", "suitcase"}),
           Room("main bedroom", "bedroom", {"bed", "crib"}), Room("shed", "", {"spade"})},
          {{0, 1, 3}, {1, 2, 6, "stairs"}, {1, 2, 20, "lift"}, {2, 3, 2}, {2, 4, 4}}};
}

inline Engine With(const Building& building) {
  return Engine({.map = std::make_shared<Building>(building)});
}

inline Names RoomsOf(const Search& search) {
  Names rooms;
  for (const Search::Place& place : search.rooms) rooms.push_back(place.room);
  return rooms;
}

inline Frame Showing(const Names& things) {
  Frame frame;
  for (const std::string& thing : things) frame.objects.push_back({thing});
  return frame;
}

// Each of the views lasts four seconds.
inline std::vector<Frame> Walk(const std::vector<Frame>& views) {
  std::vector<Frame> frames;
  for (const Frame& view : views) frames.insert(frames.end(), 20, view);
  for (size_t i = 0; i < frames.size(); ++i) frames[i].t = 0.2 * static_cast<double>(i);
  return frames;
}

inline MapEditor::Frames Each(const std::vector<Frame>& frames) {
  return [frames, next = size_t{0}]() mutable {
    return next < frames.size() ? std::optional(frames[next++]) : std::nullopt;
  };
}

inline Building Mapped(const std::vector<Frame>& views) {
  Building building;
  MapEditor(building, Engine(), kNoon).AddWalk(Each(Walk(views)));
  return building;
}

inline Names NamesOf(const Building& building) {
  Names names;
  for (const Building::Room& room : building.rooms) names.push_back(room.name);
  return names;
}

inline Building AnyBuilding(uint32_t seed) {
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

inline const Frame kKitchen = Showing({"stove", "refrigerator", "sink"}),
                   kLounge = Showing({"sofa", "television", "coffee table"}),
                   kGuests = Showing({"bed", "suitcase", "night stand"}),
                   kOwn = Showing({"bed", "guitar", "fan", "laptop"});

}  // namespace placegraph
