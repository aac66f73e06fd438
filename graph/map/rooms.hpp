#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "graph/base/hash.hpp"
#include "placegraph/building.hpp"
#include "placegraph/frame.hpp"

// Finding and changing a building's rooms. A name may be given in any spelling.
namespace placegraph {

inline constexpr size_t kMaxRooms = 100'000;

inline constexpr double kOneVisitSeconds = 600;
inline constexpr double kMissedShare = 0.5;  // Above this ShareSeenSince, an object is gone.

// The same for two names of one room.
std::string RoomKey(std::string_view name);

// Finds rooms by their names or ids.
class RoomIndex {
 public:
  explicit RoomIndex(const Building& building);

  std::optional<size_t> Find(std::string_view name) const;

 private:
  NameMap<size_t> by_id_, by_name_;
};

// The same for one search.
std::optional<size_t> FindRoom(const Building& building, std::string_view name);

// Without the id that tells it from its namesakes.
std::string SpokenName(const Building::Room& room);

// The rooms that `name` may be a misspelling of.
std::vector<std::string> SuggestRooms(const Building& building, std::string_view name);

// Throws kNotFound, with suggestions.
size_t RoomNamed(const Building& building, std::string_view name);

// Throws kBadInput for names that are empty, repeated or past a limit, and for bad connections.
void CheckBuilding(const Building& building);
void CheckConnection(const Building& building, const Building::Connection& link);

Sign ToSign(const Building::Notice& sign);

inline bool Joins(const Building::Connection& link, size_t a, size_t b) {
  return (link.from == a && link.to == b) || (link.from == b && link.to == a);
}

// Throws kBadInput for a time that a map cannot hold, such as one in milliseconds.
void CheckTime(std::optional<double> seconds);

// The share of the room's other objects that were seen on a later visit than `object`.
double ShareSeenSince(const Building::Room& room, const Building::Thing& object);

// Scales to 8 bits.
Building::View Quantised(const View& view, std::optional<double> seen = {});

// Of two views by one model.
float CosineSimilarity(const Building::View& a, const Building::View& b);

// One that is nearly the same as another only dates that. In a full room, one of the two that are
// most alike is dropped.
void AddView(Building::View view, Building::Room& room);

// How many images the room is known by.
size_t CountRoomViews(const Building::Room& room);

// If it has poses, its position becomes the middle one.
void PlaceAmongPoses(Building::Room& room);

// Merges `other` into `room`. For an object or a sign in both, the later sighting is kept.
void MergeRoom(const Building::Room& other, Building::Room& room);

// What its sources know the room by, its scene graph's node included.
std::vector<std::string> OriginsOf(const Building::Room& room);
inline std::string NodeOrigin(const std::string& node) { return "node:" + node; }
inline std::string IdOrigin(const std::string& id) { return "id:" + id; }

// The id of the place by the wall of a published room that has no door.
inline std::string DoorstepId(const std::string& id) { return id + ":outside"; }

// A user's connection. It updates the one of that name between those rooms, or else one with no
// name and no steps. Without a name or a kind it only measures, and leaves the kind as it is.
void Connect(Building::Connection connection, Building& building);

// Its connections move to `successor`, if there is one.
void RemoveRoom(Building& building, size_t room, std::optional<size_t> successor = {});

}  // namespace placegraph
