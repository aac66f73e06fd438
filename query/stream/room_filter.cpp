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

constexpr double kRoomStaySeconds = 60;
// Of moves, the shares that follow no connection, and that leave the map.
constexpr double kUnconnected = 0.02, kOffMap = 0.1;
// Neighbouring frames repeat each other, and one of them may be wrong.
constexpr double kViewsPerSecond = 4;
constexpr float kMostFromFrame = 3;
constexpr double kPlateSeconds = 8, kRoomSettleSeconds = 1;
// In so long one can walk into another room, so a room that no frame has shown since is not named.
constexpr double kExpirySeconds = 10;

}  // namespace

RoomFilter::RoomFilter(const KnownRooms& known)
    : known_(&known),
      belief_(known.rooms().size(), 0.5 / std::max<double>(1, known.rooms().size())),
      unseen_seconds_(known.rooms().size(), INFINITY) {
  belief_.push_back(0.5);
}

void RoomFilter::NotePlates(std::span<const SignMeaning> signs, double elapsed) {
  std::vector<PlateIs> named = RoomsOnPlates(*known_, signs);
  since_plate_ = named.empty() ? since_plate_ + elapsed : 0;
  if (named.empty() && since_plate_ <= kPlateSeconds) return;
  on_plates_ = std::move(named);
  at_door_.clear();
  for (size_t room = 0; room < on_plates_.size(); ++room) {
    if (on_plates_[room] == PlateIs::kIts) at_door_.push_back(room);
  }
}

void RoomFilter::Drift(double seconds) {
  const double moved = -std::expm1(-seconds / kRoomStaySeconds);
  const size_t rooms = known_->rooms().size();
  std::vector<double> arriving(belief_.size());
  double anywhere = belief_.back();
  for (size_t room = 0; room < rooms; ++room) {
    // A door plate tells which door is next.
    const std::vector<uint32_t>& neighbours = known_->rooms()[room].neighbours;
    const double on_map = (1 - kOffMap) * belief_[room];
    const double by_plate = at_door_.empty() ? 0 : 0.9 * on_map;
    const double by_door = neighbours.empty() ? 0 : (1 - kUnconnected) * (on_map - by_plate);
    for (const size_t next : at_door_)
      arriving[next] += by_plate / static_cast<double>(at_door_.size());
    for (const size_t next : neighbours)
      arriving[next] += by_door / static_cast<double>(neighbours.size());
    anywhere += on_map - by_plate - by_door;
    arriving.back() += kOffMap * belief_[room];
  }
  for (size_t room = 0; room <= rooms; ++room) {
    const double from_anywhere = room < rooms ? anywhere / static_cast<double>(rooms) : 0;
    belief_[room] = std::lerp(belief_[room], arriving[room] + from_anywhere, moved);
  }
}

void RoomFilter::Observe(std::vector<float> odds, bool has_embedding, double seconds) {
  // Behind a plate, a room with another number is not newly entered, however alike it looks.
  for (size_t room = 0; room < on_plates_.size(); ++room) {
    if (on_plates_[room] == PlateIs::kAnothers && room != announced_)
      odds[room] = std::min(odds[room], -kMostFromFrame);
  }
  // The belief stands for the prior, so how many rooms there are must not count again.
  const float prior =
      has_embedding ? 0 : std::log(std::max(1.F, static_cast<float>(odds.size()) / 8));
  const float best = std::max(0.F, std::ranges::max(odds) + prior);
  const auto weight = [&](float own) {
    return std::exp(seconds * kViewsPerSecond * std::max(own - best, -kMostFromFrame));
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
  NotePlates(evidence.signs, elapsed);
  Drift(elapsed);
  for (double& unseen : unseen_seconds_) unseen += elapsed;
  if (!odds.empty()) Observe(std::move(odds), !evidence.embedding.empty(), seconds);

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
  const bool holds = sure_ && unseen_seconds_[*sure_] + later <= kExpirySeconds;
  return holds ? known_->building().rooms[*sure_].name : "";
}

}  // namespace placegraph
