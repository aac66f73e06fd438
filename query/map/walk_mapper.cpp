#include "query/map/walk_mapper.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "graph/scenes/drops.hpp"
#include "graph/scenes/views.hpp"
#include "query/map/room_match.hpp"

namespace placegraph {
namespace {

// A shorter visit is a glance through a door, or a mistake.
constexpr double kMinVisitSeconds = 2;
// After such a gap in the evidence, the next frames may be of another room of the same kind.
constexpr double kGapSeconds = 3;
// Stairs seen this many seconds before or after a move may be part of it. They leave the view as
// they are climbed, hence the longer time before.
constexpr double kStairsBefore = 4, kStairsAfter = 1;
constexpr size_t kMaxPending = 300;
// A plate names a room if it is seen this many seconds before or after entering.
constexpr double kPlateBefore = 6, kPlateAfter = 1.5;
// Most moves lead back to the last room, or to one that is connected to it.
constexpr float kNeighbourLogOdds = 1, kOtherSceneLogOdds = -4;
// Two visits see different corners, so an unmatched object counts for less than in one frame.
constexpr float kUnmatchedWeight = 0.4F;
// Until Finish(), the walk's times carry this offset, so that they are the latest.
constexpr double kTimeOffset = 1e11;

bool IsStairs(std::string_view name) { return HasSteps(ParseWayKind(name)); }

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
  // For a wheelchair, false stairs cost a detour and missed stairs a fall, so one reading is
  // enough.
  const auto is_stairs = [&](const Object& object) { return IsStairs(object.name); };
  const auto marks_stairs = [&](const SignMeaning& sign) {
    return sign.is_here && IsStairs(sign.sign);
  };
  TrackedFrame tracked = {.step = stream_.Advance(t),
                          .shows_place = !evidence.objects.empty() || !evidence.looks.empty(),
                          .shows_stairs = std::ranges::any_of(evidence.objects, is_stairs) ||
                                          std::ranges::any_of(evidence.signs, marks_stairs) ||
                                          IsStairs(DropInView(evidence.looks).value_or(""))};
  tracked.answer = stream_.Observe(evidence, {1});
  tracked.signs = evidence.signs;
  const NameResolver& resolver = classifier_.resolver();
  tracked.tells_scene =
      !evidence.looks.empty() || std::ranges::any_of(evidence.objects, [&](const Object& object) {
        const auto match = resolver.FindObject(object.name);
        return match && !resolver.IsBackground(match->object);
      });
  tracked.pending = {{.objects = {evidence.objects.begin(), evidence.objects.end()},
                      .views = {evidence.views.begin(), evidence.views.end()}},
                     stream_.FrameScene(),
                     std::min<double>(tracked.step.seconds, kLongestFrameSeconds)};
  if (auto last = std::exchange(unconfirmed_, std::nullopt)) {
    tracked.shows_stairs =
        tracked.shows_stairs || (last->shows_stairs && tracked.step.kind == kResume);
    if (tracked.step.kind != kResume) Process(*std::move(last));
  }
  if (tracked.step.kind == kJump || tracked.step.kind == kBreak) {
    unconfirmed_ = std::move(tracked);
  } else {
    Process(std::move(tracked));
  }
}

void WalkMapper::Process(TrackedFrame tracked) {
  const Answer& answer = tracked.answer;
  const bool is_break = tracked.step.kind == StreamClock::Step::Kind::kBreak;
  const bool has_moved = answer.scene != visit_.scene;
  if (is_break || has_moved || (tracked.shows_place && unseen_seconds_ >= kGapSeconds)) {
    const bool is_seamless = has_moved && !is_break;
    const auto first_of_next = std::ranges::find(pending_, answer.scene, &PendingFrame::scene);
    CommitPending(is_seamless ? first_of_next - pending_.begin() : pending_.size());
    EndVisit();
    if (is_break) previous_.reset(), before_ride_.reset(), plate_.reset();
    visit_ = {.scene = answer.scene,
              .start = pending_.empty() ? now_ : pending_[0].frame.t.value_or(now_)};
  }
  now_ += is_break && answer.t > stamp_ && stamp_ ? *answer.t - *stamp_ : tracked.step.seconds;
  stamp_ = answer.t;
  unseen_seconds_ = tracked.shows_place ? 0 : unseen_seconds_ + tracked.step.seconds;
  if (tracked.shows_place) {
    if (tracked.pending.scene == visit_.scene && tracked.tells_scene) visit_.last_shown = now_;
    pending_.emplace_back(std::move(tracked.pending)).frame.t = now_;
    if (pending_.back().scene == visit_.scene) CommitPending(pending_.size());
    if (pending_.size() > kMaxPending) CommitPending(1);
    visit_.is_sure = visit_.is_sure || answer.confidence >= kMinSceneConfidence;
  }
  RecordSigns(tracked);
  if (tracked.shows_stairs || (tracked.shows_place && IsStairs(visit_.scene))) {
    stairs_seen_ = now_;
    if (now_ - visit_.start <= kStairsAfter) stairs_on_way_ = now_;
  }
}

void WalkMapper::CommitPending(size_t frames) {
  for (; frames > 0; --frames, pending_.pop_front()) {
    const Frame& frame = pending_[0].frame;
    visit_.sightings.Add(Evidence(frame), kTimeOffset + frame.t.value_or(0), {},
                         pending_[0].seconds);
    visit_.shown_seconds += pending_[0].scene == visit_.scene ? pending_[0].seconds : 0;
  }
}

void WalkMapper::RecordSigns(const TrackedFrame& tracked) {
  const auto is_plate = [&](const SignMeaning& sign) {
    return !PlateName(classifier_.resolver(), sign).empty();
  };
  for (const Answer::Event& event : tracked.answer.events) {
    const SignMeaning& sign = event.sign;
    if (event.entered.empty() && !is_plate(sign) &&
        (sign.sign != "words" || !sign.direction.empty()))
      visit_.sightings.Add(sign, kTimeOffset + now_);
  }
  for (const SignMeaning& sign : tracked.signs) {
    if (!is_plate(sign)) continue;
    if (!plate_ || plate_->subject != sign.subject) plate_ = sign;
    plate_seen_ = now_;
  }
  const bool is_at_door =
      plate_seen_ - visit_.start <= kPlateAfter && visit_.start - plate_seen_ <= kPlateBefore;
  if (plate_ && is_at_door && !IsPassage(visit_.scene)) visit_.plate = plate_;
}

float WalkMapper::SameRoomLogOdds(const Building::Room& seen, size_t room) const {
  const NameResolver& resolver = classifier_.resolver();
  const Building::Room& known = building_.rooms[room];
  const std::optional<SceneId> kind = resolver.FindScene(seen.scene);
  const bool is_other_scene = !known.scene.empty() && resolver.FindScene(known.scene) != kind;
  // A ward may look like a bedroom, so a kind that was given rules nothing out.
  if (is_other_scene && (!known.is_scene_given || known.objects.empty())) return kOtherSceneLogOdds;
  float odds = is_other_scene ? kOtherSceneLogOdds / 2 : 0;
  std::set<std::string> before;
  for (const Building::Thing& object : known.objects) before.insert(SpellingKey(object.name));
  for (const Building::Thing& object : seen.objects) {
    const auto match = resolver.FindObject(object.name);
    if (match && resolver.IsBackground(match->object)) continue;
    const float chance = match && kind ? resolver.graph().Chance(match->object, *kind) : 0;
    odds += before.erase(SpellingKey(object.name)) > 0
                ? ObjectLogOdds(true, chance) / 2
                : kUnmatchedWeight * ObjectLogOdds(false, chance);
  }
  const auto leads_there = [&](const Building::Connection& link) {
    return Joins(link, previous_.value_or(room), room);
  };
  const bool is_near =
      !previous_ || room == previous_ || std::ranges::any_of(building_.connections, leads_there);
  // All staircases have the same objects, and merging two would invent a short cut.
  if (!is_near && IsStairs(seen.scene)) return -kNeighbourLogOdds;
  // Exactly the same objects mean a return, wherever the walk came from.
  const bool is_unchanged =
      before.empty() && known.objects.size() == seen.objects.size() && !seen.objects.empty();
  return odds + (is_near || is_unchanged ? kNeighbourLogOdds : -kNeighbourLogOdds);
}

std::optional<size_t> WalkMapper::Recognise(const Building::Room& seen,
                                            const std::optional<SignMeaning>& plate) const {
  std::vector<std::vector<float>> log_odds;
  const std::string_view model =
      RoomViewModel({&seen, 1}) == kSmallRoomView ? kSmallRoomView : RoomViewModel(building_.rooms);
  for (const Building::View& view : seen.views) {
    if (view.model == model)
      log_odds.push_back(ViewLogOdds(building_.rooms, view, classifier_.fitted()));
  }
  std::pair<float, std::optional<size_t>> best = {0, std::nullopt};
  // Floors look alike, and to join two would hide the ride between them.
  const std::vector<bool> is_left_behind = before_ride_ ? OnLevelOf(building_, *before_ride_)
                                                        : std::vector<bool>(building_.rooms.size());
  for (size_t room = 0; room < building_.rooms.size(); ++room) {
    const PlateMatch match =
        plate ? MatchPlate(building_.rooms[room], *plate) : PlateMatch::kUnknown;
    float odds = SameRoomLogOdds(seen, room);
    // A plate may have been passed on the way to a room of another kind.
    if (match == PlateMatch::kThisRoom && odds != kOtherSceneLogOdds) return room;
    if (match == PlateMatch::kOtherRoom || is_left_behind[room]) continue;
    if (!log_odds.empty() && HasViews(building_.rooms[room], model)) {
      // The first and last views may be of the rooms next door, so the median decides.
      const auto middle = log_odds.begin() + std::ssize(log_odds) / 2;
      std::ranges::nth_element(log_odds, middle, {}, [&](const auto& each) { return each[room]; });
      odds = (*middle)[room] + odds / 2;
    }
    if (odds > best.first) best = {odds, room};
  }
  return best.second;
}

// A camera can miss a step, so a way on which it saw none is of no known kind.
void WalkMapper::AddWay(size_t from, size_t to, bool has_stairs) {
  std::vector<Building::Connection>& links = building_.connections;
  const auto known =
      std::ranges::find_if(links, [&](const auto& link) { return Joins(link, from, to); });
  // What the map knows, or the user has said, stands. Where only steps have led, steps lead again.
  if (known != links.end() && (known->kind != WayKind::kUnknown || !has_stairs)) return;
  const bool climbs = has_stairs || ArePartedBySteps(building_, from, to);
  Building::Connection& link =
      known == links.end() ? links.emplace_back(Building::Connection{from, to}) : *known;
  link.kind = climbs ? WayKind::kStairs : WayKind::kUnknown;
  if (climbs && link.via.empty()) link.via = NameOf(WayKind::kStairs);
}

void WalkMapper::EndVisit() {
  Building::Room seen = visit_.sightings.ToRoom();
  if (visit_.shown_seconds < kMinVisitSeconds || !visit_.is_sure) {
    if (previous_) MergeRoom({.signs = seen.signs}, building_.rooms[*previous_]);
    stairs_on_way_ = stairs_seen_;
    return;
  }
  seen.scene = visit_.scene;
  const std::string plate = visit_.plate ? PlateName(classifier_.resolver(), *visit_.plate) : "";
  if (visit_.plate) {
    seen.signs.push_back({visit_.plate->sign, visit_.plate->text, visit_.plate->words, "",
                          kTimeOffset + visit_.start});
    if (plate_seen_ <= visit_.start + kPlateAfter) plate_.reset();
  }
  const size_t room = Recognise(seen, visit_.plate).value_or(building_.rooms.size());
  if (room == building_.rooms.size()) {
    building_.rooms.push_back({RoomNamer(building_).Next(plate.empty() ? seen.scene : plate)});
  }
  MergeRoom(seen, building_.rooms[room]);
  const bool has_stairs = stairs_on_way_ >= left_previous_ - kStairsBefore && stairs_on_way_ >= 0;
  if (previous_ && previous_ != room) AddWay(*previous_, room, has_stairs);
  if (WayKindOfRoom("", seen.scene) == WayKind::kLevel) {
    before_ride_.reset();
  } else if (!before_ride_) {
    before_ride_ = previous_;
  }
  previous_ = room;
  left_previous_ = visit_.last_shown;
  stairs_on_way_ = stairs_seen_ > visit_.start + kStairsAfter ? stairs_seen_ : -1;
}

void WalkMapper::Finish(double ended) {
  if (unconfirmed_) Process(*std::exchange(unconfirmed_, std::nullopt));
  CommitPending(pending_.size());
  EndVisit();
  if (IsDate(stamp_)) ended = stamp_.value_or(ended);
  const auto date = [&](std::optional<double>& time) {
    if (time && *time >= kTimeOffset) time = std::round(*time - kTimeOffset - now_ + ended);
  };
  for (Building::Room& room : building_.rooms) {
    for (Building::Thing& object : room.objects) date(object.seen);
    for (Building::Notice& sign : room.signs) date(sign.seen);
    for (Building::View& view : room.views) date(view.seen);
  }
}

}  // namespace placegraph
