#include "query/stream/stream.hpp"

#include <cmath>
#include <utility>

#include "graph/base/fail.hpp"
#include "graph/map/poses.hpp"

namespace placegraph {

Stream::Stream(const Classifier& classifier, const KnownRooms* rooms, double frames_per_second)
    : classifier_(classifier), rooms_(rooms), clock_(1 / frames_per_second) {
  if (!(frames_per_second >= 0.1 && frames_per_second <= 1000))
    Fail(kBadOption, "the frame rate must be from 0.1 to 1000 a second");
}

Stream::Filters Stream::NewFilters() const {
  // With a map, the scene's announcement waits, so that the room's can replace it.
  constexpr float kWaitForRoomSeconds = 1;
  return {{},
          BuildingFilter(classifier_),
          {},
          {classifier_, rooms_ ? kWaitForRoomSeconds : 0},
          rooms_ ? std::optional(RoomFilter(*rooms_)) : std::nullopt};
}

void Stream::Reset() {
  clock_.Reset();
  filters_ = NewFilters();
  waiting_.clear();
  guide_.reset();
}

const Stream::Tick& Stream::Advance(std::optional<double> t) {
  using enum Tick::Kind;
  if (t && !std::isfinite(*t)) Fail(kBadInput, "the time is not finite");
  const StreamClock::Step step = clock_.Advance(t_ = t);
  if (step.kind == kJump) saved_ = filters_;
  if (step.kind == kBreak) saved_ = std::exchange(filters_, NewFilters());
  if (step.kind == kResume) {
    filters_ = *std::exchange(saved_, std::nullopt);
    waiting_.clear();
  }
  return tick_ = {step, filters_.signs.Advance(step.seconds)};
}

bool Stream::HasMoved(const Pose& pose) {
  constexpr double kSpotMetres = 0.2, kPauseSeconds = 0.3;
  filters_.seconds_on_spot += tick_.seconds;
  if (!filters_.spot || Distance(*filters_.spot, pose) > kSpotMetres)
    filters_.spot = pose, filters_.seconds_on_spot = 0;
  return filters_.seconds_on_spot < kPauseSeconds;
}

Answer Stream::Observe(Evidence& evidence, Detail detail) {
  if (detail.explain)
    Fail(kBadOption, "a tracked answer rests on many frames, and cannot be explained by one");
  const size_t top = RankingLength(detail);
  // Events are queued first, so that none is lost if the frame is refused below.
  const auto waited = std::ssize(waiting_);
  filters_.signs.Confirm(evidence.signs, waiting_);
  if (evidence.pose) evidence.has_moved = HasMoved(*evidence.pose);

  Answer answer = {.t = t_};
  classifier_.Weigh(evidence, scored_, answer, filters_.building.ratios());
  filters_.building.Update(scored_, static_cast<float>(tick_.seconds), answer);
  filters_.drops.Update(evidence.looks, tick_.seconds, waiting_);
  classifier_.Conclude(scored_, answer);
  const bool has_entered =
      filters_.place.Update(scored_, static_cast<float>(tick_.seconds), top, answer);
  std::optional<RoomFilter>& room = filters_.room;
  if (auto event = room ? room->Update(evidence, scored_, tick_.seconds, answer) : std::nullopt) {
    waiting_.push_back(*std::move(event));
  } else if (has_entered && !(room && room->knows_room()) &&
             !filters_.drops.HasAnnounced(answer.scene)) {
    // A room's name says more than its scene, and looking into the kitchen is not entering it.
    waiting_.push_back({.entered = answer.scene});
  }
  const auto due = tick_.kind == Tick::Kind::kJump ? waiting_.begin() + waited : waiting_.end();
  answer.events.assign(waiting_.begin(), due);
  waiting_.erase(waiting_.begin(), due);
  std::ranges::stable_partition(answer.events, [](const Answer::Event& event) {
    return event.is_drop || event.sign.status == SignMeaning::Status::kHazard;
  });
  if (guide_)
    guide_->Update(evidence, tick_.kind == Tick::Kind::kBreak ? kForgetAfterSeconds : tick_.seconds,
                   answer);
  return answer;
}

std::string Stream::SureRoom(double now) const {
  return filters_.room ? filters_.room->SureRoom(clock_.SilentSeconds(now)) : "";
}

Answer::Candidate Stream::FrameScene() const {
  if (!scored_.is_scored) return {};
  const SceneId best = classifier_.ranker().Best(scored_.scores);
  return {classifier_.graph().scenes[best].name, scored_.scores[best], scored_.probabilities[best]};
}

}  // namespace placegraph
