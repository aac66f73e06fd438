#include "engine/api/open.hpp"
#include "engine/image/image.hpp"
#include "engine/perception/model_scheduler.hpp"
#include "engine/perception/room_models.hpp"
#include "engine/perception/signs/frame_reader.hpp"
#include "placegraph/see.hpp"

namespace placegraph {

struct ImageEngine::State {
  // Cheap checks come first, so that a bad option starts no download.
  State(const ImageEngineOptions& options, const Runtime& runtime)
      : detector(OpenDetector(options.detector, runtime)),
        signs(options.signs, runtime),
        engine(WithSensor(options)),
        is_fast(options.fast),
        has_one_thread(runtime.options().threads == 1),
        keeps_embeddings(options.keep_views || options.engine.map) {
    ModelLoader loader(options, runtime);
    if (options.judge_room) room.emplace(runtime, loader, options.min_score);
    loader.Open(hub::kWords, [&](const Session& session) {
      words = signs::LineReader::Paddle(session, loader.Load(hub::kCharacters));
    });
    missing = loader.missing();
    if (room) names.emplace_back("builtin-look");
    names.insert(names.end(), loader.opened().begin(), loader.opened().end());
    if (detector) names.push_back(options.detector->model.filename().string());
  }

  static std::optional<Detector> OpenDetector(std::optional<DetectorOptions> options,
                                              const Runtime& runtime) {
    if (!options) return std::nullopt;
    options->runtime = runtime.options();
    return Detector(*options);
  }

  EngineOptions WithSensor(const ImageEngineOptions& options) const {
    if (detector) return detector->AsSensor(options.engine);
    EngineOptions with_sensor = options.engine;
    const bool has_sensor = !with_sensor.sensor.empty() || !with_sensor.sensor_labels.empty();
    if (options.judge_room && options.find_objects && !options.fast && !has_sensor)
      with_sensor.sensor = "coco";
    return with_sensor;
  }

  std::vector<Sign> ReadSigns(const cv::Mat& image, bool is_tracked) const {
    return signs.Read(image, {words ? &*words : nullptr, is_fast || is_tracked});
  }

  // What a stream computes only five times a second.
  struct Reading {
    std::vector<Sign> signs;
    std::vector<float> embedding;
  };
  Reading Read(const cv::Mat& image, bool is_tracked) const {
    return {ReadSigns(image, is_tracked),
            room && keeps_embeddings ? room->Embed(image) : std::vector<float>()};
  }

  // Fills in all but the answer. `frame` is what the caller knows of the image.
  Sight Perceive(const cv::Mat& image, RoomEvidence found, const Reading& read, Frame frame) const {
    Sight sight = {.signs = read.signs,
                   .looks = frame.looks.empty() ? std::move(found.looks) : frame.looks,
                   .models = names};
    if (room && room->finds_objects()) {
      sight.detections = std::move(found.detections);
      sight.detections_age = found.detections_age;
    }
    if (detector) sight.detections = detector->Detect(ToView(image));

    frame.looks = sight.looks;
    for (Sign& given : frame.signs) {  // Their blocks are not those that were read.
      if (given.block > 0 && !read.signs.empty()) given.block += read.signs.back().block;
    }
    frame.signs.insert(frame.signs.end(), read.signs.begin(), read.signs.end());
    if (frame.view.empty()) frame.view = read.embedding;
    for (const Detection& detection : sight.detections.value_or(std::vector<Detection>())) {
      frame.objects.push_back(ToObject(detection));
    }
    sight.frame = std::move(frame);
    return sight;
  }

  std::optional<Detector> detector;
  signs::FrameReader signs;
  Engine engine;
  bool is_fast, has_one_thread, keeps_embeddings;
  std::optional<RoomModels> room;
  std::optional<signs::LineReader> words;
  std::vector<std::string> names = {"builtin-signs"};  // Of the models in use.
  std::vector<MissingModel> missing;
};

ImageEngine::ImageEngine(const ImageEngineOptions& options)
    : state_(std::make_shared<const State>(options, Runtime(options.runtime))) {}

const Engine& ImageEngine::engine() const { return state_->engine; }

const std::vector<MissingModel>& ImageEngine::missing_models() const { return state_->missing; }

std::vector<Sign> ImageEngine::ReadSigns(const ImageView& image) const {
  return state_->ReadSigns(ToMat(image), /*is_tracked=*/false);
}

Sight ImageEngine::See(const ImageView& image, const Frame& given, Detail detail) const {
  const cv::Mat pixels = ToMat(image);
  const RoomEvidence found = state_->room ? state_->room->RunFull(pixels) : RoomEvidence();
  Sight sight = state_->Perceive(pixels, found, state_->Read(pixels, /*is_tracked=*/false), given);
  sight.answer = state_->engine.Query(sight.frame, detail);
  return sight;
}

struct ImageTracker::State {
  ModelScheduler NewScheduler() const {
    using enum ModelScheduler::Mode;
    const std::optional<RoomModels>& room = engine.state_->room;
    ModelScheduler::Models models = {[&room](const cv::Mat& frame) {
      return room ? room->RunFast(frame) : std::vector<Look>();
    }};
    if (room && room->has_large())
      models.run_full = [&room](const cv::Mat& frame) { return room->RunFull(frame); };
    return {models, options.live                    ? kLive
                    : engine.state_->has_one_thread ? kOneThread
                                                    : kTwoThreads};
  }

  ImageEngine engine;
  ImageTrackerOptions options;
  Tracker tracker{engine.engine(), options.frames_per_second};
  ImageEngine::State::Reading reading;
  ModelScheduler scheduler = NewScheduler();  // Last, since its thread uses the engine.
};

ImageTracker::ImageTracker(const ImageEngine& engine, ImageTrackerOptions options)
    : state_(new State{engine, options}) {}

ImageTracker::ImageTracker(ImageTracker&&) noexcept = default;
ImageTracker& ImageTracker::operator=(ImageTracker&&) noexcept = default;
ImageTracker::~ImageTracker() = default;

Sight ImageTracker::Update(const ImageView& image, std::optional<double> t, const Frame& given,
                           Detail detail) {
  const cv::Mat pixels = ToMat(image);
  const ImageEngine::State& engine = *state_->engine.state_;
  Stream& stream = EngineInternals::StreamOf(state_->tracker);
  if (!t) t = given.t;
  const Stream::Tick& tick = stream.Advance(t);
  // Across a break in the stamps, what the slow models found may be of any age.
  const bool is_cut =
      tick.kind == Stream::Tick::Kind::kBreak || tick.kind == Stream::Tick::Kind::kResume;
  const RoomEvidence found =
      state_->scheduler.Update(pixels, is_cut ? kForgetAfterSeconds : tick.seconds);
  if (tick.begins_reading) state_->reading = engine.Read(pixels, /*is_tracked=*/true);
  Sight sight = engine.Perceive(pixels, found, state_->reading, given);
  sight.frame.t = t;
  Evidence evidence(sight.frame);
  sight.answer = stream.Observe(evidence, detail);
  return sight;
}

Tracker& ImageTracker::tracker() { return state_->tracker; }

void ImageTracker::Reset() {
  state_->tracker.Reset();
  state_->scheduler = state_->NewScheduler();
}

}  // namespace placegraph
