#include "query/map/sightings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "query/map/known_rooms.hpp"

namespace placegraph {
namespace {

// A detector imagines things now and then, but seldom for this share of a stay.
constexpr double kShareOfStrays = 0.1;

}  // namespace

void Sightings::Add(const Evidence& evidence, std::optional<double> t, const Answer& answer,
                    double seconds) {
  seconds_ += seconds;
  std::map<std::string, Building::Thing> in_view;
  for (const Object& object : evidence.objects) {
    if (object.count == 0 || object.score == 0) continue;
    in_view.try_emplace(SpellingKey(object.name), Building::Thing{object.name, 0})
        .first->second.count += object.count;
  }
  for (const auto& [key, thing] : in_view) {
    Seen& seen = things_.try_emplace(key, Seen{thing}).first->second;
    seen.thing.count = std::max(seen.thing.count, thing.count);
    seen.thing.seen = t;
    seen.seconds += seconds;
  }
  AddView(ToView(evidence.embedding), room_);
  answered_frames_ += answer.ranking.empty() ? 0 : 1;
  for (const Answer::Candidate& place : answer.ranking) scenes_[place.scene] += place.probability;
}

void Sightings::Add(const SignMeaning& sign, std::optional<double> t) {
  // One whose arrow went unread would be remembered as being here.
  if (sign.sign == "arrow" || (!sign.is_here && sign.direction.empty())) return;
  Absorb({.signs = {{sign.sign, sign.text, sign.words, sign.direction, t}}}, room_);
}

Building::Room Sightings::ToRoom() const {
  Building::Room room = room_;
  std::vector<Seen> kept;
  for (const auto& [key, seen] : things_) {
    const bool is_stray = seen.seconds < std::min(kSecondsOfPhotograph, kShareOfStrays * seconds_);
    if (!is_stray) kept.push_back(seen);
  }
  std::ranges::stable_sort(kept, std::greater(), &Seen::seconds);
  for (const Seen& seen : kept) room.objects.push_back(seen.thing);
  const auto best =
      std::ranges::max_element(scenes_, {}, [](const auto& each) { return each.second; });
  if (best != scenes_.end() &&
      best->second >= kLeastForKind * static_cast<double>(answered_frames_))
    room.scene = best->first;
  return room;
}

Namer::Namer(const Building& building) {
  for (const Building::Room& room : building.rooms) Take(room.name);
}

void Namer::Take(std::string_view name) { taken_.insert(RoomKey(name)); }

std::string Namer::Next(std::string_view kind) {
  const std::string words = kind.empty() ? "room" : PlaceName(kind);
  for (size_t& number = numbers_[words];;) {
    std::string name = ++number == 1 && !kind.empty() ? words : fmt::format("{} {}", words, number);
    if (taken_.insert(RoomKey(name)).second) return name;
  }
}

}  // namespace placegraph
