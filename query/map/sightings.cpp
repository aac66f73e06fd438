#include "query/map/sightings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/map/poses.hpp"
#include "query/map/known_rooms.hpp"

namespace placegraph {
namespace {

// False detections seldom last for this share of a visit.
constexpr double kMinShareOfVisit = 0.1;

}  // namespace

std::vector<Object> KindsIn(std::span<const Object> objects) {
  std::vector<Object> kinds;
  NameMap<size_t> numbers;
  for (const Object& object : objects) {
    if (object.count == 0 || object.score == 0) continue;
    const auto [number, is_new] = numbers.try_emplace(SpellingKey(object.name), kinds.size());
    Object& kind = is_new ? kinds.emplace_back(Object{object.name, 0, 0}) : kinds[number->second];
    kind.count += object.count;
    kind.score = std::max(kind.score, object.score);
  }
  return kinds;
}

void Sightings::AddTime(double seconds, const std::optional<Pose>& pose) {
  seconds_ += seconds;
  if (pose) AddPose(*pose, room_.poses);
}

void Sightings::Add(const Object& object, std::optional<double> t, const std::optional<Pose>& pose,
                    double seconds) {
  Sighting& sighting =
      objects_.try_emplace(SpellingKey(object.name), Sighting{{object.name, 0}}).first->second;
  sighting.object.count = std::max(sighting.object.count, object.count);
  sighting.object.seen = t;
  sighting.seconds += seconds;
  if (pose && object.score > sighting.best_score)
    sighting.object.pose = pose, sighting.best_score = object.score;
}

void Sightings::Add(const Evidence& evidence, std::optional<double> t, const Answer& answer,
                    double seconds) {
  AddTime(seconds, evidence.pose);
  for (const Object& object : KindsIn(evidence.objects)) Add(object, t, evidence.pose, seconds);
  // A stream repeats the slow model's views until it has run again.
  for (size_t i = 0; i < evidence.views.size(); ++i) {
    if (i >= last_views_.size() || last_views_[i].values != evidence.views[i].values)
      Add(Quantised(evidence.views[i], t));
  }
  last_views_.assign(evidence.views.begin(), evidence.views.end());
  answered_frames_ += answer.ranking.empty() ? 0 : 1;
  for (const Answer::Candidate& place : answer.ranking) scenes_[place.scene] += place.probability;
}

void Sightings::Add(const SignMeaning& sign, std::optional<double> t) {
  // A sign whose arrow was not read would be wrongly stored as marking this room.
  if (sign.sign == "arrow" || (!sign.is_here && sign.direction.empty())) return;
  if (sign.status == SignMeaning::Status::kDoubtful) return;  // A map would not keep the doubt.
  MergeRoom({.signs = {{sign.sign, sign.text, sign.words, sign.direction, t}}}, room_);
}

Building::Room Sightings::ToRoom() const {
  Building::Room room = room_;
  PlaceAmongPoses(room);
  const double min_seconds = std::min(kPhotographSeconds, kMinShareOfVisit * seconds_);
  std::vector<Sighting> kept;
  for (const auto& [key, sighting] : objects_) {
    if (sighting.seconds >= min_seconds) kept.push_back(sighting);
  }
  std::ranges::stable_sort(kept, std::greater(), &Sighting::seconds);
  for (const Sighting& sighting : kept) room.objects.push_back(sighting.object);
  const auto best =
      std::ranges::max_element(scenes_, {}, [](const auto& each) { return each.second; });
  if (best != scenes_.end() &&
      best->second >= kMinSceneConfidence * static_cast<double>(answered_frames_))
    room.scene = best->first;
  return room;
}

RoomNamer::RoomNamer(const Building& building) {
  for (const Building::Room& room : building.rooms) Take(room.name);
}

void RoomNamer::Take(std::string_view name) { taken_.insert(RoomKey(name)); }

std::string RoomNamer::Next(std::string_view kind) {
  const std::string words = kind.empty() ? "room" : PlaceName(kind);
  for (size_t& number = numbers_[words];;) {
    std::string name = ++number == 1 && !kind.empty() ? words : fmt::format("{} {}", words, number);
    if (taken_.insert(RoomKey(name)).second) return name;
  }
}

}  // namespace placegraph
