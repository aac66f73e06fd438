#include "placegraph/placegraph.hpp"
#include "query/tracking.hpp"

namespace placegraph {

Tracker::Tracker(Engine engine, double frames_per_second)
    : engine_(std::move(engine)),
      tracking_(std::make_unique<Tracking>(engine_.classifier(), frames_per_second)) {}

Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

Answer Tracker::Update(std::span<const Object> objects, std::optional<double> t, Detail detail) {
  return tracking_->Update(objects, t, detail);
}

void Tracker::Reset() { tracking_->Reset(); }

}  // namespace placegraph
