#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "graph/base/hash.hpp"
#include "graph/signs/writing.hpp"
#include "placegraph/building.hpp"
#include "query/answer/classifier.hpp"
#include "query/map/view_matcher.hpp"

namespace placegraph {

// Below this confidence, no scene is inferred for a room.
inline constexpr double kMinSceneConfidence = 0.35;

// A building resolved to a graph's ids. The classifier must outlive it; threads may share it.
class KnownRooms {
 public:
  // An object name that some room has.
  struct Name {
    std::optional<ObjectId> object;
    std::vector<ObjectId> categories;  // `object`, and all that it is a kind of.
    bool is_accessory = false;         // A "kettle lead" is evidence like a kettle, but is not one.
    std::vector<std::pair<uint32_t, uint32_t>> locations;  // A room, and an index into its objects.

    bool IsA(ObjectId category) const { return std::ranges::count(categories, category) > 0; }
  };
  struct Kind {
    SceneId scene = 0;
    float chance = 0;
  };
  struct Room {
    std::string scene;              // As the map has it, or else as inferred. May be empty.
    std::vector<Kind> kinds;        // The likeliest first. Empty without evidence.
    std::vector<ObjectId> objects;  // Sorted, with their broader categories.
    std::vector<uint32_t> names;    // For each of its objects, an index into names().
    std::vector<uint32_t> neighbours;
    std::vector<SignMeaning> signs;
    WayKind way = WayKind::kLevel;  // By its name or its kind.
  };

  // `coming` is what is about to be added to the building.
  KnownRooms(const Classifier& classifier, std::shared_ptr<const Building> building,
             std::span<const Building::Room> coming = {});

  // After a room was added, or has had another merged into it. Its neighbours stay as they were.
  void Update(size_t number);

  const Classifier& classifier() const { return classifier_; }
  const Building& building() const { return *building_; }
  const std::vector<Room>& rooms() const { return rooms_; }
  const std::vector<Name>& names() const { return names_; }
  const ViewMatcher& small_views() const { return small_views_; }
  const ViewMatcher& large_views() const { return large_views_; }

  // Null if no room has an object of that name.
  const Name* FindName(std::string_view name) const;

 private:
  uint32_t InternName(const std::string& name);
  void Resolve(size_t number);
  void Classify(const Building::Room& stored, Room& room) const;

  const Classifier& classifier_;
  std::shared_ptr<const Building> building_;
  std::vector<Room> rooms_;
  std::vector<Name> names_;
  NameMap<uint32_t> name_ids_;
  ViewMatcher small_views_, large_views_;
};

}  // namespace placegraph
