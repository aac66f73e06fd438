#include "query/map/room_filter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/map/rooms.hpp"
#include "query/answer/confidence.hpp"
#include "query/map/room_match.hpp"

namespace placegraph {
namespace {

constexpr double kStaySeconds = 60;
// Of moves, the shares that follow no connection, and that leave the map.
constexpr double kUnconnected = 0.02, kOffMap = 0.1;
// Neighbouring frames repeat each other, and one of them may be wrong.
constexpr double kViewsPerSecond = 4, kLongestFrameSeconds = 0.5;
constexpr float kMostFromFrame = 3;
constexpr double kPlateSeconds = 8, kSettleSeconds = 1;

}  // namespace

RoomFilter::RoomFilter(const KnownRooms& known, double frames_per_second)
    : known_(known), clock_(1 / frames_per_second) {
  Forget();
}

void RoomFilter::Reset() {
  clock_.Reset();
  Forget();
}

void RoomFilter::Forget() {
  belief_.assign(known_.rooms().size() + 1, 0.5 / std::max<double>(1, known_.rooms().size()));
  belief_.back() = 0.5;
  at_door_.clear();
  on_plates_.clear();
  leader_.clear();
  announced_.clear();
}

void RoomFilter::Drift(double seconds) {
  const double moved = -std::expm1(-seconds / kStaySeconds);
  const size_t rooms = known_.rooms().size();
  std::vector<double> arriving(belief_.size());
  double anywhere = belief_.back();
  for (size_t room = 0; room < rooms; ++room) {
    // A door plate tells which door is next.
    const std::vector<uint32_t>& neighbours = known_.rooms()[room].neighbours;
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

void RoomFilter::Update(const Evidence& evidence, std::optional<double> t, Answer& answer) {
  const StreamClock::Step step = clock_.Advance(t);
  if (step.kind == StreamClock::Step::Kind::kBreak) Forget();
  const double seconds = std::min(step.seconds, kLongestFrameSeconds);
  if (auto named = RoomsOnPlates(known_, evidence.signs); !named.empty()) {
    on_plates_ = std::move(named);
    at_door_.clear();
    for (size_t room = 0; room < on_plates_.size(); ++room) {
      if (on_plates_[room] == PlateIs::kIts) at_door_.push_back(room);
    }
    since_plate_ = 0;
  } else if ((since_plate_ += step.seconds) > kPlateSeconds) {
    at_door_.clear();
    on_plates_.clear();
  }
  Drift(step.seconds);
  std::vector<float> odds = RoomLogOdds(known_, evidence);
  // Behind a plate, a room with another number is not newly entered, however alike it looks.
  for (size_t room = 0; room < std::min(odds.size(), on_plates_.size()); ++room) {
    if (on_plates_[room] == PlateIs::kAnothers && known_.building().rooms[room].name != announced_)
      odds[room] = std::min(odds[room], -kMostFromFrame);
  }
  // The belief stands for the prior, so how many rooms there are must not count again.
  const float prior =
      evidence.view.empty() ? std::log(std::max(1.F, static_cast<float>(odds.size()) / 8)) : 0;
  const float best = odds.empty() ? 0 : std::max(0.F, std::ranges::max(odds) + prior);
  const auto weight = [&](float own) {
    return std::exp(seconds * kViewsPerSecond * std::max(own - best, -kMostFromFrame));
  };
  for (size_t room = 0; room < odds.size(); ++room) belief_[room] *= weight(odds[room] + prior);
  belief_.back() *= weight(0);
  const double total = std::accumulate(belief_.begin(), belief_.end(), 0.0);
  for (double& each : belief_) each /= total;
  SetRoom(known_, std::span(belief_).first(belief_.size() - 1), answer);
  Announce(odds.empty() ? 0 : seconds, answer);
}

void RoomFilter::Announce(double seconds, Answer& answer) {
  const std::string sure = answer.room_confidence >= kConfident ? answer.room.value_or("") : "";
  if (sure != leader_) led_seconds_ = 0;
  leader_ = sure;
  led_seconds_ += seconds;
  if (belief_.back() >= kConfident) announced_.clear();
  // The room's name says more than its kind, and a view into the kitchen is no move.
  if (!sure.empty() || (!announced_.empty() && answer.room == announced_))
    std::erase_if(answer.events, [](const Answer::Event& event) { return !event.entered.empty(); });
  if (sure.empty() || led_seconds_ < kSettleSeconds || announced_ == sure) return;
  announced_ = sure;
  const std::string& scene = known_.rooms()[RoomNamed(known_.building(), sure)].scene;
  answer.events.push_back({.entered = scene.empty() ? sure : scene, .room = sure});
}

}  // namespace placegraph
