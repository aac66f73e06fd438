#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "graph/base/hash.hpp"
#include "graph/signs/writing.hpp"
#include "placegraph/building.hpp"
#include "query/answer/classifier.hpp"

namespace placegraph {

// Below this confidence a room's kind is left unsaid.
inline constexpr double kLeastForKind = 0.35;

// A building in a graph's terms. The classifier must outlive it, and threads may share it.
class KnownRooms {
 public:
  // A name that some room has.
  struct Name {
    std::optional<ObjectId> object;
    std::vector<ObjectId> broader;
    bool is_accessory =
        false;  // A "kettle lead" speaks for a kitchen as a kettle does, but is none.
    std::vector<std::pair<uint32_t, uint32_t>> places;  // A room, and its index among the things.
  };
  struct Kind {
    SceneId scene = 0;
    float chance = 0;
  };
  struct Room {
    std::string scene;              // As the map has it, or else as inferred. May be empty.
    std::vector<Kind> kinds;        // The likeliest first. Empty if nothing tells.
    std::vector<ObjectId> objects;  // In order, with all that they are kinds of.
    std::vector<uint32_t> names;    // Of each of its things.
    std::vector<uint32_t> neighbours;
    std::vector<SignMeaning> signs;
    WayKind way = WayKind::kOther;  // By its name or its kind.
  };

  KnownRooms(const Classifier& classifier, std::shared_ptr<const Building> building);

  const Classifier& classifier() const { return classifier_; }
  const Building& building() const { return *building_; }
  const std::vector<Room>& rooms() const { return rooms_; }
  const std::vector<WayKind>& ways() const { return ways_; }  // Of each connection.
  const std::vector<Name>& names() const { return names_; }

  // Null if no room has a thing that is spelled so.
  const Name* FindName(std::string_view name) const;

  // That a room of these kinds has the object, by the graph.
  float Chance(ObjectId object, const Room& room) const;

 private:
  uint32_t Number(const std::string& name);
  void Classify(const Building::Room& stored, Room& room) const;

  const Classifier& classifier_;
  std::shared_ptr<const Building> building_;
  std::vector<Room> rooms_;
  std::vector<WayKind> ways_;
  std::vector<Name> names_;
  NameMap<uint32_t> numbers_;
};

// The room that a sign may be the door plate of: "B306", "Pantry". Empty for any other sign.
std::string PlateName(const NameResolver& resolver, const SignMeaning& sign);

enum class PlateIs { kUnknown, kAnothers, kIts };

// By the room's name, or by a plate that was seen there.
PlateIs WhosePlate(const Building::Room& room, const SignMeaning& plate);

}  // namespace placegraph
