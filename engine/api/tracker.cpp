#include "engine/api/open.hpp"
#include "placegraph/placegraph.hpp"

namespace placegraph {

Tracker::Tracker(Engine engine, double frames_per_second) {
  const std::optional<KnownRooms>& rooms = EngineInternals::RoomsOf(engine);
  Stream stream(EngineInternals::ClassifierOf(engine), rooms ? &*rooms : nullptr,
                frames_per_second);
  state_ = std::make_unique<State>(State{std::move(engine), std::move(stream)});
}

Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

Answer Tracker::Update(std::span<const Object> objects, std::optional<double> t, Detail detail) {
  return Update(FrameSpan{.objects = objects, .t = t}, detail);
}

Answer Tracker::Update(const FrameSpan& frame, Detail detail) {
  Evidence evidence(frame);
  state_->stream.Advance(frame.t);
  Answer answer = state_->stream.Observe(evidence, detail);
  answer.language = state_->engine.language();
  return answer;
}

bool Tracker::Accepts(double t, double now, double max_age) {
  return state_->stream.Accepts(t, now, max_age);
}

std::string Tracker::Room(double now) const { return state_->stream.SureRoom(now); }

bool Tracker::HasRestarted() const {
  return state_->stream.tick().kind == Stream::Tick::Kind::kBreak;
}

void Tracker::Reset() { state_->stream.Reset(); }

}  // namespace placegraph
