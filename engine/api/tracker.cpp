#include "engine/api/open.hpp"
#include "placegraph/placegraph.hpp"
#include "query/track/place_filter.hpp"

namespace placegraph {

struct Tracker::State {
  Engine engine;
  PlaceFilter filter;
};

Tracker::Tracker(Engine engine, double frames_per_second) {
  const Classifier& classifier = EngineInternals::ClassifierOf(engine);
  state_ = std::make_unique<State>(State{std::move(engine), {classifier, frames_per_second}});
}

Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

Answer Tracker::Update(std::span<const Object> objects, std::optional<double> t, Detail detail) {
  return Update(objects, {}, {}, t, detail);
}

Answer Tracker::Update(std::span<const Object> objects, std::span<const Sign> signs,
                       std::span<const Look> looks, std::optional<double> t, Detail detail) {
  return state_->filter.Update(TypedEvidence({objects, signs, looks}).get(), t, detail);
}

void Tracker::Reset() { state_->filter.Reset(); }

}  // namespace placegraph
