#include "engine/image/image.hpp"
#include "engine/perception/room_models.hpp"
#include "engine/perception/room_watch.hpp"
#include "engine/perception/sign_pace.hpp"
#include "engine/perception/signs/frame_reader.hpp"
#include "placegraph/see.hpp"
#include "query/track/stream_clock.hpp"

namespace placegraph {

struct SignReaderInternals {
  static std::vector<Sign> Read(const SignReader& reader, const ImageView& image,
                                const signs::Effort& effort) {
    return reader.Read(image, effort);
  }
};

struct ImageEngine::State {
  // What is cheap to refuse comes first, so that a slip in an option starts no download.
  explicit State(const ImageEngineOptions& options)
      : detector(options.detector ? std::optional(Detector(*options.detector)) : std::nullopt),
        detector_name(options.detector ? options.detector->model.filename().string() : ""),
        signs(options.signs),
        engine(WithSensor(options)),
        is_fast(options.fast),
        keeps_views(options.keep_views || options.engine.map) {
    ModelLoader loader(options);
    if (options.judge_room) room.emplace(loader, options.min_score);
    loader.Open(hub::kOcr, "only Latin words are read, and less surely",
                [&](hub::ModelFolder& folder) {
                  const std::string network = folder.Load(hub::kOcr);
                  words = signs::LineReader::Paddle(network, folder.Load(hub::kOcrLetters));
                });
    missing = loader.missing();
  }

  EngineOptions WithSensor(const ImageEngineOptions& options) const {
    if (detector) return detector->AsSensor(options.engine);
    EngineOptions sensing = options.engine;
    const bool has_sensor = !sensing.sensor.empty() || !sensing.sensor_labels.empty();
    if (options.judge_room && options.find_objects && !options.fast && !has_sensor)
      sensing.sensor = "coco";
    return sensing;
  }

  std::vector<Sign> ReadSigns(const ImageView& image, bool is_tracked, bool may_be_close_up) const {
    return SignReaderInternals::Read(
        signs, image, {words ? &*words : nullptr, is_fast || is_tracked, may_be_close_up});
  }

  std::vector<float> View(const cv::Mat& image) const {
    return room && keeps_views ? room->View(image) : std::vector<float>();
  }

  // Fills in all but the answer. `frame` is what the caller knows of the image.
  Sight Perceive(const ImageView& image, RoomSight seen, const SignPace::Signs& read,
                 Frame frame) const {
    Sight sight = {.signs = read.in_view,
                   .looks = frame.looks.empty() ? std::move(seen.looks) : frame.looks};
    if (room) sight.models = room->Names();
    sight.models.insert(sight.models.begin(), "builtin-signs");
    if (words) sight.models.emplace_back(hub::kOcr.name);
    if (room && room->finds_objects()) {
      sight.detections = std::move(seen.detections);
      sight.detections_age = seen.detections_age;
    }
    if (detector) {
      sight.detections = detector->Detect(image);
      sight.models.push_back(detector_name);
    }

    frame.looks = sight.looks;
    frame.signs.insert(frame.signs.end(), read.evidence.begin(), read.evidence.end());
    for (const Detection& found : sight.detections.value_or(std::vector<Detection>())) {
      frame.objects.push_back(ToObject(found));
    }
    sight.frame = std::move(frame);
    return sight;
  }

  std::optional<Detector> detector;
  std::string detector_name;
  SignReader signs;
  Engine engine;
  bool is_fast;
  bool keeps_views;
  std::optional<RoomModels> room;
  std::optional<signs::LineReader> words;
  std::vector<MissingModel> missing;
};

ImageEngine::ImageEngine(const ImageEngineOptions& options)
    : state_(std::make_shared<const State>(options)) {}

const Engine& ImageEngine::engine() const { return state_->engine; }

const std::vector<MissingModel>& ImageEngine::missing_models() const { return state_->missing; }

std::vector<Sign> ImageEngine::ReadSigns(const ImageView& image) const {
  return state_->ReadSigns(image, /*is_tracked=*/false, /*may_be_close_up=*/true);
}

Sight ImageEngine::See(const ImageView& image, const Frame& given, Detail detail) const {
  const cv::Mat pixels = ToMat(image);
  Frame frame = given;
  if (frame.view.empty()) frame.view = state_->View(pixels);
  RoomSight seen = state_->room ? state_->room->Study(pixels) : RoomSight();
  const std::vector<Sign> signs = state_->ReadSigns(ToView(pixels), /*is_tracked=*/false,
                                                    /*may_be_close_up=*/seen.looks.empty());
  Sight sight = state_->Perceive(ToView(pixels), std::move(seen), {signs, signs}, std::move(frame));
  sight.answer = state_->engine.Query(sight.frame, detail);
  return sight;
}

struct ImageTracker::State {
  RoomWatch NewWatch() const {
    if (!engine.state_->room)
      return {{[](const cv::Mat&) { return std::vector<Look>(); }}, options.live};
    const RoomModels& room = *engine.state_->room;
    RoomWatch::Eyes eyes = {[&room](const cv::Mat& frame) { return room.Glance(frame); }};
    if (room.has_large()) eyes.study = [&room](const cv::Mat& frame) { return room.Study(frame); };
    return {eyes, options.live};
  }

  ImageEngine engine;
  ImageTrackerOptions options;
  Tracker tracker{engine.engine(), options.frames_per_second};
  StreamClock clock{1 / options.frames_per_second};
  SignPace signs;
  std::vector<float> view;       // Of the last frame whose signs were read.
  RoomWatch watch = NewWatch();  // Last, since its thread uses the engine.
};

ImageTracker::ImageTracker(const ImageEngine& engine, ImageTrackerOptions options)
    : state_(new State{engine, options}) {}

ImageTracker::ImageTracker(ImageTracker&&) noexcept = default;
ImageTracker& ImageTracker::operator=(ImageTracker&&) noexcept = default;
ImageTracker::~ImageTracker() = default;

Sight ImageTracker::Update(const ImageView& image, std::optional<double> t, const Frame& given,
                           Detail detail) {
  const cv::Mat pixels = ToMat(image);
  Frame frame = given;
  frame.t = t ? t : given.t;
  const StreamClock::Step step = state_->clock.Advance(frame.t);
  // After a break in the stamps, what was studied may be of any age.
  const double seconds =
      step.kind == StreamClock::Step::Kind::kOnward ? step.seconds : kForgetAfterSeconds;
  if (step.kind != StreamClock::Step::Kind::kOnward) state_->signs = {};
  const ImageEngine::State& engine = *state_->engine.state_;
  RoomSight seen = state_->watch.Update(pixels, seconds);
  const SignPace::Signs& signs = state_->signs.Update(seconds, [&] {
    state_->view = engine.View(pixels);
    return engine.ReadSigns(ToView(pixels), /*is_tracked=*/true,
                            /*may_be_close_up=*/seen.looks.empty());
  });
  if (frame.view.empty()) frame.view = state_->view;
  Sight sight = engine.Perceive(ToView(pixels), std::move(seen), signs, std::move(frame));
  sight.answer = state_->tracker.Update(sight.frame, detail);
  return sight;
}

void ImageTracker::Reset() {
  state_->tracker.Reset();
  state_->clock.Reset();
  state_->signs = {};
  state_->watch = state_->NewWatch();
}

}  // namespace placegraph
