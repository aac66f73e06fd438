#include "placegraph/see.hpp"

namespace placegraph {

struct ImageEngine::State {
  explicit State(const ImageEngineOptions& options)
      : detector(options.detector ? std::optional(Detector(*options.detector)) : std::nullopt),
        engine(detector ? detector->AsSensor(options.engine) : options.engine),
        signs(options.signs) {}

  std::optional<Detector> detector;
  Engine engine;
  SignReader signs;
};

ImageEngine::ImageEngine(const ImageEngineOptions& options)
    : state_(std::make_shared<const State>(options)) {}

const Engine& ImageEngine::engine() const { return state_->engine; }

void ImageEngine::Perceive(const ImageView& image, bool with_guess, Sight& sight,
                           Frame& frame) const {
  std::optional<Sign> guess;
  sight.signs = state_->signs.Read(image, with_guess ? &guess : nullptr);
  frame.signs.insert(frame.signs.end(), sight.signs.begin(), sight.signs.end());
  if (guess) frame.signs.push_back(*guess);
  if (!state_->detector) return;
  for (const Detection& found : sight.detections.emplace(state_->detector->Detect(image))) {
    frame.objects.push_back(ToObject(found));
  }
}

Sight ImageEngine::See(const ImageView& image, const Frame& given, Detail detail) const {
  Sight sight;
  Frame frame = given;
  Perceive(image, /*with_guess=*/true, sight, frame);
  sight.answer = state_->engine.Query(frame, detail);
  return sight;
}

ImageTracker::ImageTracker(const ImageEngine& engine, double frames_per_second)
    : engine_(engine), tracker_(engine.engine(), frames_per_second) {}

Sight ImageTracker::Update(const ImageView& image, std::optional<double> t, const Frame& given,
                           Detail detail) {
  Sight sight;
  Frame frame = given;
  frame.t = t ? t : given.t;
  // A guess that lasts would be announced.
  engine_.Perceive(image, /*with_guess=*/false, sight, frame);
  sight.answer = tracker_.Update(frame, detail);
  return sight;
}

void ImageTracker::Reset() { tracker_.Reset(); }

}  // namespace placegraph
