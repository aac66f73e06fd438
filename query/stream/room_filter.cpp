#include "query/stream/room_filter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "query/answer/confidence.hpp"
#include "query/map/room_match.hpp"
#include "query/stream/stream_clock.hpp"

namespace placegraph {
namespace {

constexpr double kMeanRoomDwellSeconds = 60;
// The shares of moves that follow no connection, and that leave the map.
constexpr double kUnconnectedShare = 0.02, kOffMapShare = 0.1;
// Consecutive frames are correlated, and any one may be wrong.
constexpr double kRoomObservationsPerSecond = 4;
constexpr float kMaxFrameLogOdds = 3;
constexpr double kPlateSeconds = 8, kRoomSettleSeconds = 1;
// Enough time to reach another room, so a room that is unseen for longer is not reported.
constexpr double kExpirySeconds = 10;

}  // namespace

RoomFilter::RoomFilter(const KnownRooms& known)
    : known_(&known),
      belief_(known.rooms().size(), 0.5 / std::max<double>(1, known.rooms().size())),
      unseen_seconds_(known.rooms().size(), INFINITY) {
  belief_.push_back(0.5);
}

void RoomFilter::UpdatePlates(std::span<const SignMeaning> signs, double elapsed) {
  std::vector<PlateMatch> matches = MatchPlates(*known_, signs);
  since_plate_ = matches.empty() ? since_plate_ + elapsed : 0;
  if (matches.empty() && since_plate_ <= kPlateSeconds) return;
  plate_matches_ = std::move(matches);
  at_door_.clear();
  for (size_t room = 0; room < plate_matches_.size(); ++room) {
    if (plate_matches_[room] == PlateMatch::kThisRoom) at_door_.push_back(room);
  }
}

void RoomFilter::Predict(double seconds) {
  const double moved = -std::expm1(-seconds / kMeanRoomDwellSeconds);
  const size_t rooms = known_->rooms().size();
  std::vector<double> arriving(belief_.size());
  double anywhere = belief_.back();
  for (size_t room = 0; room < rooms; ++room) {
    // A door plate tells which door is next.
    const std::vector<uint32_t>& neighbours = known_->rooms()[room].neighbours;
    const double on_map = (1 - kOffMapShare) * belief_[room];
    const double by_plate = at_door_.empty() ? 0 : 0.9 * on_map;
    const double by_door = neighbours.empty() ? 0 : (1 - kUnconnectedShare) * (on_map - by_plate);
    for (const size_t next : at_door_)
      arriving[next] += by_plate / static_cast<double>(at_door_.size());
    for (const size_t next : neighbours)
      arriving[next] += by_door / static_cast<double>(neighbours.size());
    anywhere += on_map - by_plate - by_door;
    arriving.back() += kOffMapShare * belief_[room];
  }
  for (size_t room = 0; room <= rooms; ++room) {
    const double from_anywhere = room < rooms ? anywhere / static_cast<double>(rooms) : 0;
    belief_[room] = std::lerp(belief_[room], arriving[room] + from_anywhere, moved);
  }
}

void RoomFilter::Observe(std::vector<float> odds, bool has_view, double seconds) {
  // After a door plate, a room with another number cannot be entered, however similar it looks.
  for (size_t room = 0; room < plate_matches_.size(); ++room) {
    if (plate_matches_[room] == PlateMatch::kOtherRoom && room != announced_)
      odds[room] = std::min(odds[room], -kMaxFrameLogOdds);
  }
  // The belief is the prior here, so the prior in `odds` is cancelled.
  const float prior = has_view ? 0 : std::log(std::max(1.F, static_cast<float>(odds.size()) / 8));
  const float best = std::max(0.F, std::ranges::max(odds) + prior);
  const auto weight = [&](float own) {
    return std::exp(seconds * kRoomObservationsPerSecond * std::max(own - best, -kMaxFrameLogOdds));
  };
  for (size_t room = 0; room < odds.size(); ++room) {
    belief_[room] *= weight(odds[room] + prior);
    if (odds[room] + prior > 0) unseen_seconds_[room] = 0;
  }
  belief_.back() *= weight(0);
  const double total = std::accumulate(belief_.begin(), belief_.end(), 0.0);
  for (double& each : belief_) each /= total;
}

std::optional<Answer::Event> RoomFilter::Update(const Evidence& evidence, const FrameScores& scored,
                                                double elapsed, Answer& answer) {
  std::vector<float> odds = RoomLogOdds(*known_, evidence, scored, answer.ignored);
  const double seconds = odds.empty() ? 0 : std::min<double>(elapsed, kLongestFrameSeconds);
  UpdatePlates(evidence.signs, elapsed);
  Predict(elapsed);
  for (double& unseen : unseen_seconds_) unseen += elapsed;
  if (!odds.empty()) Observe(std::move(odds), RoomViewOf(*known_, evidence) != nullptr, seconds);

  room_ = SetRoom(*known_, std::span(belief_).first(belief_.size() - 1), answer);
  if (room_ && unseen_seconds_[*room_] > kExpirySeconds) room_ = SetRoom(*known_, {}, answer);
  if (belief_.back() >= kConfident ||
      (announced_ && unseen_seconds_[*announced_] > kForgetAfterSeconds))
    announced_.reset();
  const auto sure = answer.room_confidence >= kConfident ? room_ : std::nullopt;
  sure_seconds_ = (std::exchange(sure_, sure) == sure ? sure_seconds_ : 0) + seconds;
  if (!sure || sure_seconds_ < kRoomSettleSeconds || std::exchange(announced_, sure) == sure)
    return std::nullopt;
  const std::string &scene = known_->rooms()[*sure].scene, &name = *answer.room;
  return Answer::Event{.entered = scene.empty() ? name : scene, .room = name};
}

std::string RoomFilter::SureRoom(double later) const {
  const bool is_valid = sure_ && unseen_seconds_[*sure_] + later <= kExpirySeconds;
  return is_valid ? known_->building().rooms[*sure_].name : "";
}

}  // namespace placegraph
