#include "engine/api/open.hpp"
#include "placegraph/placegraph.hpp"
#include "query/map/room_filter.hpp"
#include "query/track/place_filter.hpp"

namespace placegraph {

struct Tracker::State {
  Engine engine;
  PlaceFilter filter;
  std::optional<RoomFilter> rooms;
};

Tracker::Tracker(Engine engine, double frames_per_second) {
  const Classifier& classifier = EngineInternals::ClassifierOf(engine);
  state_ = std::make_unique<State>(State{std::move(engine), {classifier, frames_per_second}});
  if (const auto& known = EngineInternals::RoomsOf(state_->engine))
    state_->rooms.emplace(*known, frames_per_second);
}

Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

Answer Tracker::Update(std::span<const Object> objects, std::optional<double> t, Detail detail) {
  return Update(objects, {}, {}, {}, t, detail);
}

Answer Tracker::Update(std::span<const Object> objects, std::span<const Sign> signs,
                       std::span<const Look> looks, std::span<const float> view,
                       std::optional<double> t, Detail detail) {
  const TypedEvidence evidence({objects, signs, looks, view});
  Answer answer = state_->filter.Update(evidence.get(), t, detail);
  if (state_->rooms) state_->rooms->Update(evidence.get(), t, answer);
  return answer;
}

void Tracker::Reset() {
  state_->filter.Reset();
  if (state_->rooms) state_->rooms->Reset();
}

}  // namespace placegraph
