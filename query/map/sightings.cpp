#include "query/map/sightings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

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
    Seen& seen = things_.try_emplace(key, Seen{thing, t}).first->second;
    seen.thing.count = std::max(seen.thing.count, thing.count);
    seen.thing.seen = t;
    seen.seconds += seconds;
  }
  AddView(ToView(evidence.view), room_);
  answered_frames_ += answer.ranking.empty() ? 0 : 1;
  for (const Answer::Candidate& place : answer.ranking) scenes_[place.scene] += place.probability;
}

void Sightings::Add(const Sign& sign, std::optional<double> t) {
  // One whose arrow went unread would be remembered as being here.
  if (sign.label == "arrow" || (sign.may_point && sign.direction.empty())) return;
  Absorb({.signs = {{sign.label, sign.text, sign.words, sign.direction, t}}}, room_);
}

Building::Room Sightings::ToRoom(std::optional<double> until) const {
  Building::Room room = room_;
  std::vector<Seen> kept;
  for (const auto& [key, seen] : things_) {
    const bool is_stray = seen.seconds < std::min(kSecondsOfPhotograph, kShareOfStrays * seconds_);
    if (!is_stray && !(until && seen.first > until)) kept.push_back(seen);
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

std::string NewName(const Building& building, std::string_view scene) {
  if (scene.ends_with("/indoor")) scene.remove_suffix(std::string_view("/indoor").size());
  std::string kind = scene.empty() ? "room" : Spoken(scene);
  std::ranges::replace(kind, '/', ' ');
  std::set<std::string> taken;
  for (const Building::Room& room : building.rooms) taken.insert(RoomKey(room.name));
  for (size_t number = 1;; ++number) {
    std::string name = number == 1 && !scene.empty() ? kind : fmt::format("{} {}", kind, number);
    if (!taken.contains(RoomKey(name))) return name;
  }
}

}  // namespace placegraph
