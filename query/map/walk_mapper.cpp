#include "query/map/walk_mapper.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "query/map/room_match.hpp"

namespace placegraph {
namespace {

// A place that was in view for less is a glance through a door, or a mistake.
constexpr double kLeastStaySeconds = 2;
// With nothing in view for so long, the next frames may be of another room of the same kind.
constexpr double kGapSeconds = 3;
// Steps that are in view this close to a move may be a part of it.
// They leave the view as they are climbed, so they count for longer before it than after.
constexpr double kStepsBefore = 4, kStepsAfter = 1;
constexpr size_t kMostHeld = 300;
// A plate names the room that is entered within so long before or after it is seen.
constexpr double kPlateBefore = 6, kPlateAfter = 1.5;
// Most moves lead back to the last room, or to one that is connected to it.
constexpr float kOfNeighbour = 1, kOfOtherKind = -4;
// Two visits look at different corners, so a thing that one lacks says less than in one frame.
constexpr float kWeightOfUnshared = 0.4F;
// Until Finish(), the walk's own times lie this far ahead, so that they are the latest.
constexpr double kUndated = 1e11;

bool IsSteps(std::string_view name) { return ParseWayKind(name) == WayKind::kStairs; }

// Other rooms' plates hang in these.
bool IsPassage(std::string_view scene) {
  return scene.ends_with("corridor") || scene.ends_with("lobby") || scene == "hallway" ||
         scene == "staircase" || scene == "entrance_hall";
}

}  // namespace

WalkMapper::WalkMapper(const Classifier& classifier, double frames_per_second, Building& building)
    : classifier_(classifier),
      building_(building),
      stream_(classifier, nullptr, frames_per_second) {}

void WalkMapper::Add(Evidence& evidence, std::optional<double> t) {
  using enum StreamClock::Step::Kind;
  // To a wheelchair, steps that were only passed cost a detour, and steps that were missed a fall.
  // So one reading of their sign is enough.
  const auto is_steps = [&](const Object& object) { return IsSteps(object.name); };
  const auto hangs_at_steps = [&](const SignMeaning& sign) {
    return sign.is_here && IsSteps(sign.sign);
  };
  Tracked tracked = {.step = stream_.Advance(t),
                     .shows_place = !evidence.objects.empty() || !evidence.looks.empty(),
                     .shows_steps = std::ranges::any_of(evidence.objects, is_steps) ||
                                    std::ranges::any_of(evidence.signs, hangs_at_steps)};
  tracked.answer = stream_.Observe(evidence, {1});
  tracked.signs = evidence.signs;
  tracked.held = {{.objects = {evidence.objects.begin(), evidence.objects.end()},
                   .view = {evidence.embedding.begin(), evidence.embedding.end()}},
                  stream_.FrameScene(),
                  std::min<double>(tracked.step.seconds, kLongestFrameSeconds)};
  if (auto last = std::exchange(in_doubt_, std::nullopt)) {
    tracked.shows_steps =
        tracked.shows_steps || (last->shows_steps && tracked.step.kind == kResume);
    if (tracked.step.kind != kResume) Take(*std::move(last));
  }
  if (tracked.step.kind == kJump || tracked.step.kind == kBreak) {
    in_doubt_ = std::move(tracked);
  } else {
    Take(std::move(tracked));
  }
}

void WalkMapper::Take(Tracked tracked) {
  const Answer& answer = tracked.answer;
  const bool is_break = tracked.step.kind == StreamClock::Step::Kind::kBreak;
  const bool has_moved = answer.scene != stay_.scene;
  if (is_break || has_moved || (tracked.shows_place && unseen_seconds_ >= kGapSeconds)) {
    const bool is_seamless = has_moved && !is_break;
    Release(is_seamless ? std::ranges::find(held_, answer.scene, &Held::scene) - held_.begin()
                        : held_.size());
    EndStay();
    if (is_break) previous_.reset(), plate_.reset();
    stay_ = {.scene = answer.scene,
             .start = held_.empty() ? now_ : held_[0].frame.t.value_or(now_)};
  }
  now_ += is_break && answer.t > stamp_ && stamp_ ? *answer.t - *stamp_ : tracked.step.seconds;
  stamp_ = answer.t;
  unseen_seconds_ = tracked.shows_place ? 0 : unseen_seconds_ + tracked.step.seconds;
  if (tracked.shows_place) {
    held_.emplace_back(std::move(tracked.held)).frame.t = now_;
    Release(held_.back().scene == stay_.scene ? held_.size() : held_.size() > kMostHeld ? 1 : 0);
    stay_.is_sure = stay_.is_sure || answer.confidence >= kLeastForKind;
  }
  NoteSigns(tracked);
  if (tracked.shows_steps || (tracked.shows_place && IsSteps(stay_.scene))) {
    steps_seen_ = now_;
    if (now_ - stay_.start <= kStepsAfter) steps_on_way_ = now_;
  }
}

void WalkMapper::Release(size_t frames) {
  for (; frames > 0; --frames, held_.pop_front()) {
    const Frame& frame = held_[0].frame;
    stay_.sightings.Add(Evidence(frame), kUndated + frame.t.value_or(0), {}, held_[0].seconds);
    stay_.shown_seconds += held_[0].scene == stay_.scene ? held_[0].seconds : 0;
  }
}

void WalkMapper::NoteSigns(const Tracked& tracked) {
  const auto is_plate = [&](const SignMeaning& sign) {
    return !PlateName(classifier_.resolver(), sign).empty();
  };
  for (const Answer::Event& event : tracked.answer.events) {
    const SignMeaning& sign = event.sign;
    if (event.entered.empty() && !is_plate(sign) &&
        (sign.sign != "words" || !sign.direction.empty()))
      stay_.sightings.Add(sign, kUndated + now_);
  }
  for (const SignMeaning& sign : tracked.signs) {
    if (!is_plate(sign)) continue;
    if (!plate_ || plate_->subject != sign.subject) plate_ = sign;
    plate_seen_ = now_;
  }
  const bool is_at_door =
      plate_seen_ - stay_.start <= kPlateAfter && stay_.start - plate_seen_ <= kPlateBefore;
  if (plate_ && is_at_door && !IsPassage(stay_.scene)) stay_.plate = plate_;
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
    return Joins(link, previous_.value_or(room), room);
  };
  const bool is_near =
      !previous_ || room == previous_ || std::ranges::any_of(building_.connections, leads_there);
  // All flights hold the same things, and to take two for one would make up a short cut.
  if (!is_near && IsSteps(seen.scene)) return -kOfNeighbour;
  // All that it had, and nothing else, is a return wherever the walk came from.
  const bool is_unchanged =
      before.empty() && known.objects.size() == seen.objects.size() && !seen.objects.empty();
  return odds + (is_near || is_unchanged ? kOfNeighbour : -kOfNeighbour);
}

std::optional<size_t> WalkMapper::Recognise(const Building::Room& seen,
                                            const std::optional<SignMeaning>& plate) const {
  std::vector<std::vector<float>> by_view;
  by_view.reserve(seen.views.size());
  for (const Building::View& view : seen.views)
    by_view.push_back(ViewLogOdds(building_.rooms, view, classifier_.fitted()));
  std::pair<float, std::optional<size_t>> best = {0, std::nullopt};
  for (size_t room = 0; room < building_.rooms.size(); ++room) {
    const PlateIs is_its = plate ? WhosePlate(building_.rooms[room], *plate) : PlateIs::kUnknown;
    float odds = SameRoomLogOdds(seen, room);
    // A plate may have been passed on the way to a room of another kind.
    if (is_its == PlateIs::kIts && odds != kOfOtherKind) return room;
    if (is_its == PlateIs::kAnothers) continue;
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

void WalkMapper::EndStay() {
  Building::Room seen = stay_.sightings.ToRoom();
  if (stay_.shown_seconds < kLeastStaySeconds || !stay_.is_sure) {
    if (previous_) Absorb({.signs = seen.signs}, building_.rooms[*previous_]);
    steps_on_way_ = steps_seen_;
    return;
  }
  seen.scene = stay_.scene;
  const std::string plate = stay_.plate ? PlateName(classifier_.resolver(), *stay_.plate) : "";
  if (stay_.plate) {
    seen.signs.push_back(
        {stay_.plate->sign, stay_.plate->text, stay_.plate->words, "", kUndated + stay_.start});
    if (plate_seen_ <= stay_.start + kPlateAfter) plate_.reset();
  }
  const size_t room = Recognise(seen, stay_.plate).value_or(building_.rooms.size());
  if (room == building_.rooms.size()) {
    building_.rooms.push_back({Namer(building_).Next(plate.empty() ? seen.scene : plate)});
  }
  Absorb(seen, building_.rooms[room]);
  const bool has_steps = steps_on_way_ >= left_previous_ - kStepsBefore && steps_on_way_ >= 0;
  if (previous_ && previous_ != room)
    Connect({*previous_, room, {}, has_steps ? "stairs" : ""}, building_);
  previous_ = room;
  left_previous_ = now_ - unseen_seconds_;
  steps_on_way_ = steps_seen_ > stay_.start + kStepsAfter ? steps_seen_ : -1;
}

void WalkMapper::Finish(double ended) {
  if (in_doubt_) Take(*std::exchange(in_doubt_, std::nullopt));
  Release(held_.size());
  EndStay();
  if (IsDate(stamp_)) ended = stamp_.value_or(ended);
  const auto date = [&](std::optional<double>& seen) {
    if (seen && *seen >= kUndated) seen = std::round(*seen - kUndated - now_ + ended);
  };
  for (Building::Room& room : building_.rooms) {
    for (Building::Thing& thing : room.objects) date(thing.seen);
    for (Building::Notice& sign : room.signs) date(sign.seen);
  }
}

}  // namespace placegraph
