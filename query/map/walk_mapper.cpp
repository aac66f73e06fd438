#include "query/map/walk_mapper.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/names/sign_name.hpp"
#include "query/map/room_match.hpp"

namespace placegraph {
namespace {

// A place that was in view for less is a glance through a door, or a mistake.
constexpr double kLeastStaySeconds = 2;
// With nothing in view for so long, the next frames may be of another room of the same kind.
constexpr double kGapSeconds = 3;
// The tracker follows a move about this late.
constexpr double kLagSeconds = 1;
// A plate names the room that is entered within so long before or after it is seen.
constexpr double kPlateBefore = 6, kPlateAfter = 1.5;
constexpr double kLongestFrameSeconds = 0.5;
// Most moves lead back to the last room, or to one that is connected to it.
constexpr float kOfNeighbour = 1, kOfOtherKind = -4;
// Two visits look at different corners, so a thing that one lacks says less than in one frame.
constexpr float kWeightOfUnshared = 0.4F;
// Later stamps are seconds since 1970, and not since the start.
constexpr double kFirstDate = 1e9, kLastDate = 1e10;
// Until Finish(), the walk's own times lie this far ahead, so that they are the latest.
constexpr double kUndated = 1e11;

// Other rooms' plates hang in these.
bool IsPassage(std::string_view scene) {
  return scene.ends_with("corridor") || scene.ends_with("lobby") || scene == "hallway" ||
         scene == "staircase" || scene == "entrance_hall";
}

}  // namespace

WalkMapper::WalkMapper(const Classifier& classifier, double frames_per_second, Building& building)
    : classifier_(classifier),
      building_(building),
      filter_(classifier, frames_per_second),
      clock_(1 / frames_per_second) {}

void WalkMapper::Add(const Evidence& evidence, std::optional<double> t) {
  const Answer answer = filter_.Update(evidence, t, {});
  const StreamClock::Step step = clock_.Advance(t);
  const bool is_break = step.kind == StreamClock::Step::Kind::kBreak;
  const bool shows = !evidence.objects.empty() || !evidence.looks.empty();
  const bool has_moved = answer.scene != stay_.scene;
  if (is_break || has_moved || (shows && unseen_seconds_ >= kGapSeconds)) {
    const bool is_seamless = has_moved && unseen_seconds_ < kLagSeconds;
    EndStay(is_seamless ? std::optional(kUndated + now_ - kLagSeconds) : std::nullopt);
    if (is_break) previous_.reset(), plate_.reset();
    stay_ = {.scene = answer.scene, .start = now_};
  }
  now_ += is_break && t > stamp_ && stamp_ ? *t - *stamp_ : step.seconds;
  stamp_ = t;
  unseen_seconds_ = shows ? 0 : unseen_seconds_ + step.seconds;
  const double seconds = std::min(step.seconds, kLongestFrameSeconds);
  if (shows) stay_.sightings.Add(evidence, kUndated + now_, answer, seconds);
  if (shows && answer.confidence >= 0.5) stay_.shown_seconds += seconds;
  NoteSigns(evidence, answer);
  NoteSteps(evidence);
}

void WalkMapper::NoteSigns(const Evidence& evidence, const Answer& answer) {
  for (const Sign& sign : evidence.signs) {
    const Answer::Direction meaning = {sign.label, sign.direction, sign.text, sign.words};
    const bool is_confirmed = std::ranges::count(answer.events, meaning, &Answer::Event::sign) > 0;
    if (PlateName(classifier_.resolver(), sign).empty()) {
      if (is_confirmed && (sign.label != "words" || !sign.direction.empty()))
        stay_.sightings.Add(sign, kUndated + now_);
    } else if (is_confirmed ||
               (plate_ && plate_->text == sign.text && plate_->words == sign.words)) {
      plate_ = sign;
      plate_seen_ = now_;
    }
  }
  const bool is_at_door =
      now_ - stay_.start <= kPlateAfter && stay_.start - plate_seen_ <= kPlateBefore;
  if (plate_ && is_at_door && !IsPassage(stay_.scene)) stay_.plate = plate_;
}

// To a wheelchair, steps that were only passed cost a detour, and steps that were missed a fall.
void WalkMapper::NoteSteps(const Evidence& evidence) {
  const auto is_steps = [](std::string_view name) {
    const std::string key = SpellingKey(name);
    return key.starts_with("stair") || key.starts_with("escalator") || key == "steps";
  };
  const bool has_steps = std::ranges::any_of(evidence.objects, is_steps, &Object::name) ||
                         std::ranges::any_of(evidence.signs,
                                             [&](const Sign& sign) {
                                               return SaysHere(sign) && is_steps(sign.label);
                                             }) ||
                         (is_steps(stay_.scene) && unseen_seconds_ == 0);
  if (!has_steps) return;
  steps_seen_ = now_;
  if (now_ - stay_.start <= kLagSeconds) steps_on_way_ = now_;
}

float WalkMapper::SameRoomLogOdds(const Building::Room& seen, size_t room) const {
  const NameResolver& resolver = classifier_.resolver();
  const Building::Room& known = building_.rooms[room];
  const std::optional<SceneId> kind = resolver.FindScene(seen.scene);
  if (!known.scene.empty() && resolver.FindScene(known.scene) != kind) return kOfOtherKind;
  float odds = 0;
  std::set<std::string> before;
  for (const Building::Thing& thing : known.objects) before.insert(SpellingKey(thing.name));
  for (const Building::Thing& thing : seen.objects) {
    const auto match = resolver.FindObject(thing.name);
    if (match && resolver.IsBackground(match->object)) continue;
    const float chance = match && kind ? resolver.graph().Chance(match->object, *kind) : 0;
    odds += before.erase(SpellingKey(thing.name)) > 0
                ? ThingLogOdds(true, chance) / 2
                : kWeightOfUnshared * ThingLogOdds(false, chance);
  }
  const auto leads_there = [&](const Building::Connection& link) {
    return (link.from == previous_ && link.to == room) ||
           (link.to == previous_ && link.from == room);
  };
  const bool is_near = room == previous_ || std::ranges::any_of(building_.connections, leads_there);
  return odds + (is_near ? kOfNeighbour : -kOfNeighbour);
}

std::optional<size_t> WalkMapper::Recognise(const Building::Room& seen,
                                            const std::string& plate) const {
  if (const auto named = FindRoom(building_, plate)) return named;
  std::vector<std::vector<float>> by_view;
  by_view.reserve(seen.views.size());
  for (const Building::View& view : seen.views)
    by_view.push_back(ViewLogOdds(building_.rooms, view));
  std::pair<float, std::optional<size_t>> best = {0, std::nullopt};
  for (size_t room = 0; room < building_.rooms.size(); ++room) {
    const auto own_plate = [&](const Building::Notice& sign) {
      return PlateName(classifier_.resolver(), {.label = sign.label,
                                                .text = sign.text,
                                                .direction = sign.direction,
                                                .words = sign.words});
    };
    const std::vector<Building::Notice>& signs = building_.rooms[room].signs;
    if (!plate.empty() && std::ranges::count(signs, plate, own_plate) > 0) return room;
    if (!plate.empty() && std::ranges::count(signs, "", own_plate) < std::ssize(signs)) continue;
    float odds = SameRoomLogOdds(seen, room);
    if (!by_view.empty() && !building_.rooms[room].views.empty()) {
      // The first and last views are of the rooms next door, so the middle one decides.
      const auto middle = by_view.begin() + std::ssize(by_view) / 2;
      std::ranges::nth_element(by_view, middle, {}, [&](const auto& each) { return each[room]; });
      odds = (*middle)[room] + odds / 2;
    }
    if (odds > best.first) best = {odds, room};
  }
  return best.second;
}

void WalkMapper::EndStay(std::optional<double> until) {
  Building::Room seen = stay_.sightings.ToRoom(until);
  if (stay_.shown_seconds < kLeastStaySeconds) {
    if (previous_) Absorb({.signs = seen.signs}, building_.rooms[*previous_]);
    steps_on_way_ = steps_seen_;
    return;
  }
  seen.scene = stay_.scene;
  const std::string plate = stay_.plate ? PlateName(classifier_.resolver(), *stay_.plate) : "";
  if (stay_.plate) {
    seen.signs.push_back(
        {stay_.plate->label, stay_.plate->text, stay_.plate->words, "", kUndated + stay_.start});
    if (plate_seen_ <= stay_.start + kPlateAfter) plate_.reset();
  }
  const size_t room = Recognise(seen, plate).value_or(building_.rooms.size());
  if (room == building_.rooms.size()) {
    building_.rooms.push_back({plate.empty() ? NewName(building_, seen.scene) : plate});
  }
  Absorb(seen, building_.rooms[room]);
  const bool has_steps = steps_on_way_ >= left_previous_ - kLagSeconds && steps_on_way_ >= 0;
  if (previous_ && previous_ != room)
    Connect({*previous_, room, {}, has_steps ? "stairs" : ""}, building_);
  previous_ = room;
  left_previous_ = now_ - unseen_seconds_;
  steps_on_way_ = steps_seen_;
}

void WalkMapper::Finish(double ended) {
  EndStay(std::nullopt);
  if (stamp_ > kFirstDate && stamp_ < kLastDate) ended = stamp_.value_or(ended);
  const auto date = [&](std::optional<double>& seen) {
    if (seen && *seen >= kUndated) seen = std::floor(*seen - kUndated - now_ + ended);
  };
  for (Building::Room& room : building_.rooms) {
    for (Building::Thing& thing : room.objects) date(thing.seen);
    for (Building::Notice& sign : room.signs) date(sign.seen);
  }
}

}  // namespace placegraph
