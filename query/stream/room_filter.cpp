#include "query/stream/room_filter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "graph/scenes/views.hpp"
#include "query/answer/confidence.hpp"
#include "query/stream/stream_clock.hpp"

namespace placegraph {
namespace {

// The mean stay in a room, and the part of it that is spent on the move.
constexpr double kMeanRoomDwellSeconds = 60, kMeanCrossingSeconds = 2;
// The shares of moves that follow no connection, and that leave the map.
constexpr double kUnconnectedShare = 0.02, kOffMapShare = 0.1;
// Consecutive frames are correlated, and any one may be wrong.
constexpr double kRoomObservationsPerSecond = 4, kViewsPerSecond = 6;
constexpr float kMaxFrameLogOdds = 3, kMaxViewLogOdds = 4, kAgainstLogOdds = -2;
// A room's twin on another floor is a little like it in every frame, which would add up to
// certainty.
constexpr float kTwinMargin = 1.5F;
constexpr double kPlateSeconds = 8, kRoomSettleSeconds = 1;
// A floor's number holds until a ride, or until one may have been missed.
constexpr double kRideSeconds = 2, kFloorSeconds = 120;
// Enough time to reach another room, so a room that is unseen for longer is not reported.
constexpr double kExpirySeconds = 10;
// A late view is of the frames this near to its time, and comes at most this late.
constexpr double kViewReachSeconds = 0.25, kLatestViewSeconds = 2;

}  // namespace

RoomFilter::RoomFilter(const KnownRooms& known)
    : known_(&known),
      belief_(known.rooms().size(), 0.5 / std::max<double>(1, known.rooms().size())),
      seen_(known.rooms().size(), -INFINITY) {
  belief_.push_back(0.5);
}

void RoomFilter::ReadSigns(const Evidence& evidence, double elapsed) {
  since_floor_ += elapsed;
  ride_seconds_ = floor_ && LooksLikeRide(evidence) ? ride_seconds_ + elapsed : 0;
  if (const std::optional<double> floor = floor_signs_.Read(evidence, elapsed)) {
    floor_ = floor, since_floor_ = 0;
  } else if (floor_ && (since_floor_ > kFloorSeconds || ride_seconds_ > kRideSeconds)) {
    floor_.reset();
  }
  std::vector<PlateMatch> matches = MatchPlates(*known_, evidence.signs, floor_);
  since_plate_ = matches.empty() ? since_plate_ + elapsed : 0;
  if (!matches.empty() || since_plate_ > kPlateSeconds) plates_ = std::move(matches);
}

// Moves the newest step's large view to the steps that it is of, and returns the first that
// changed.
size_t RoomFilter::PlaceLateView(double age) {
  const std::vector<float> odds = std::exchange(recent_.back().cues.large_view, {});
  size_t first = recent_.size() - 1;
  for (size_t i = 0; i < recent_.size(); ++i) {
    Step& step = recent_[i];
    if (std::abs(now_ - age - step.time) > kViewReachSeconds || !step.cues.large_view.empty())
      continue;
    step.cues.large_view = odds;
    first = std::min(first, i);
  }
  return first;
}

void RoomFilter::Predict(const Step& step) {
  const double moved =
      -std::expm1(-step.elapsed / (step.has_moved ? kMeanCrossingSeconds : kMeanRoomDwellSeconds));
  const size_t rooms = known_->rooms().size();
  // A door plate tells which door is next.
  const auto doors = static_cast<double>(std::ranges::count(step.plates, PlateMatch::kThisRoom));
  std::vector<double> arriving(belief_.size());
  double anywhere = belief_.back(), by_plates = 0;
  for (size_t room = 0; room < rooms; ++room) {
    const std::vector<uint32_t>& neighbours = known_->rooms()[room].neighbours;
    const double on_map = (1 - kOffMapShare) * belief_[room];
    const double by_plate = doors == 0 ? 0 : 0.9 * on_map;
    const double by_door = neighbours.empty() ? 0 : (1 - kUnconnectedShare) * (on_map - by_plate);
    for (const size_t next : neighbours)
      arriving[next] += by_door / static_cast<double>(neighbours.size());
    by_plates += by_plate;
    anywhere += on_map - by_plate - by_door;
    arriving.back() += kOffMapShare * belief_[room];
  }
  for (size_t room = 0; room < rooms; ++room) {
    arriving[room] += anywhere / static_cast<double>(rooms);
    if (doors > 0 && step.plates[room] == PlateMatch::kThisRoom)
      arriving[room] += by_plates / doors;
  }
  for (size_t room = 0; room <= rooms; ++room)
    belief_[room] = std::lerp(belief_[room], arriving[room], moved);
}

void RoomFilter::Observe(const Step& step) {
  const std::vector<Building::Room>& rooms = known_->building().rooms;
  const bool has_view = !step.cues.small_view.empty() || !step.cues.large_view.empty();
  const float most = has_view ? kMaxViewLogOdds : kMaxFrameLogOdds;
  std::vector<float> odds(belief_.size());
  for (size_t room = 0; room < rooms.size(); ++room) {
    // Objects alone fit many rooms that are not on the map.
    odds[room] = step.cues.LogOdds(room, known_->classifier().fitted()) -
                 (step.cues.HasView(room) ? 0 : std::log(2.F));
    // After a door plate, a room with another number cannot be entered, however similar it looks.
    if (!step.plates.empty() && step.plates[room] == PlateMatch::kOtherRoom && room != announced_)
      odds[room] = std::min(odds[room], -most);
    if (IsOnOtherFloor(rooms[room], step.floor)) odds[room] = -most, belief_[room] = 0;
    if (odds[room] > 0) seen_[room] = std::max(seen_[room], step.time);
  }
  const float best = std::ranges::max(odds);
  const double weight = (has_view ? kViewsPerSecond : kRoomObservationsPerSecond) *
                        std::min<double>(step.elapsed, kLongestFrameSeconds);
  for (size_t i = 0; i < odds.size(); ++i)
    belief_[i] *= std::exp(weight * std::max(odds[i] - best, -most));
  const double total = std::accumulate(belief_.begin(), belief_.end(), 0.0);
  for (double& each : belief_) each /= total;
}

// The belief lags behind a move, so a camera on the move must not be looking at something else.
bool RoomFilter::IsInDoubt(size_t room) const {
  const Step& last = recent_.back();
  return now_ - seen_[room] > kExpirySeconds ||
         IsOnOtherFloor(known_->building().rooms[room], floor_) ||
         (last.has_moved && last.cues.HasView(room) &&
          last.cues.LogOdds(room, known_->classifier().fitted()) < kAgainstLogOdds);
}

std::optional<Answer::Event> RoomFilter::Update(const Evidence& evidence, const FrameScores& scored,
                                                double elapsed, Answer& answer) {
  now_ += elapsed;
  ReadSigns(evidence, elapsed);
  const View* large = FindView(evidence.views, kLargeRoomView);
  const bool may_come_late = !evidence.views.empty() || evidence.has_moved.has_value();
  while (!recent_.empty() && (!may_come_late || now_ - recent_[0].time > kLatestViewSeconds))
    recent_.pop_front();
  recent_.push_back({now_, elapsed, evidence.has_moved.value_or(false),
                     CuesOf(*known_, evidence, scored, answer.ignored), plates_, floor_, belief_});
  recent_.back().cues.DiscountViews(kTwinMargin);
  const double seconds =
      recent_.back().cues.empty() ? 0 : std::min<double>(elapsed, kLongestFrameSeconds);
  const size_t first = large ? PlaceLateView(large->age) : recent_.size() - 1;
  belief_ = recent_[first].before;
  for (size_t i = first; i < recent_.size(); ++i) {
    recent_[i].before = belief_;
    Predict(recent_[i]);
    if (!recent_[i].cues.empty()) Observe(recent_[i]);
  }

  room_ = SetRoom(*known_, std::span(belief_).first(belief_.size() - 1), answer,
                  known_->classifier().fitted().room_odds_power);
  if (room_ && IsInDoubt(*room_)) room_ = SetRoom(*known_, {}, answer);
  if (belief_.back() >= kConfident ||
      (announced_ && now_ - seen_[*announced_] > kForgetAfterSeconds))
    announced_.reset();
  const auto sure = answer.room_confidence >= kConfident ? room_ : std::nullopt;
  sure_seconds_ = (std::exchange(sure_, sure) == sure ? sure_seconds_ : 0) + seconds;
  if (!sure || sure_seconds_ < kRoomSettleSeconds || std::exchange(announced_, sure) == sure)
    return std::nullopt;
  const std::string &scene = known_->rooms()[*sure].scene, &name = *answer.room;
  return Answer::Event{.entered = scene.empty() ? name : scene, .room = name};
}

std::string RoomFilter::SureRoom(double later) const {
  const bool is_valid = sure_ && now_ - seen_[*sure_] + later <= kExpirySeconds;
  return is_valid ? known_->building().rooms[*sure_].name : "";
}

}  // namespace placegraph
