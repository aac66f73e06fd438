#include "engine/api/open.hpp"
#include "engine/image/image.hpp"
#include "engine/perception/aim_filter.hpp"
#include "engine/perception/camera_motion.hpp"
#include "engine/perception/look/thing_seeker.hpp"
#include "engine/perception/model_scheduler.hpp"
#include "engine/perception/room_models.hpp"
#include "engine/perception/signs/frame_reader.hpp"
#include "engine/speech/requests.hpp"
#include "graph/base/files.hpp"
#include "graph/scenes/views.hpp"
#include "placegraph/see.hpp"
#include "query/answer/taught_looks.hpp"

namespace placegraph {

struct ImageEngine::State {
  // Cheap checks come first, so that a bad option starts no download.
  State(const ImageEngineOptions& options, const Runtime& runtime)
      : detector(OpenDetector(options.detector, runtime)),
        signs(options.signs, runtime),
        engine(WithSensor(options)),
        is_fast(options.fast),
        serves_map(options.keep_views || options.engine.map != nullptr),
        has_one_thread(runtime.options().threads == 1),
        seeker(options.models, runtime.options()) {
    ModelLoader loader(options.models, WantedRoles(options), runtime);
    if (options.judge_room)
      room.emplace(runtime, loader, options.min_score, options.keep_views || NeedsSmallViews());
    loader.Open(hub::kWords, [&](const Session& session) {
      words = signs::LineReader::Paddle(session, ReadFile(loader.Get(hub::kCharacters)));
    });
    missing = loader.missing();
    if (room && room->has_small()) names.emplace_back("builtin-look");
    names.insert(names.end(), loader.opened().begin(), loader.opened().end());
    if (detector) names.push_back(options.detector->model.filename().string());
  }

  static std::optional<Detector> OpenDetector(std::optional<DetectorOptions> options,
                                              const Runtime& runtime) {
    if (!options) return std::nullopt;
    options->runtime = runtime.options();
    return Detector(*options);
  }

  // For a map's rooms, or for a scene of the graph that was taught without the large model.
  bool NeedsSmallViews() const {
    const std::vector<TaughtLook>& taught = EngineInternals::ClassifierOf(engine).taught();
    const auto lacks_large = [&](const TaughtLook& look) {
      return look.mean.model == kSmallFrameView &&
             std::ranges::count(taught, look.scene, &TaughtLook::scene) == 1;
    };
    const std::optional<KnownRooms>& map = EngineInternals::RoomsOf(engine);
    return (map && map->small_views().HasViews()) || std::ranges::any_of(taught, lacks_large);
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

  // Fills in all but the answer. `frame` is what the caller knows of the image.
  Sight Perceive(const cv::Mat& image, RoomEvidence found, const std::vector<Sign>& read,
                 Frame frame) const {
    Sight sight = {.signs = read,
                   .looks = frame.looks.empty() ? std::move(found.looks) : frame.looks,
                   .models = names};
    if (room && room->finds_objects()) {
      sight.detections = std::move(found.detections);
      sight.detections_age = found.detections_age;
    }
    if (detector) sight.detections = detector->Detect(ToView(image));

    frame.looks = sight.looks;
    for (Sign& given : frame.signs) {  // Their blocks are not those that were read.
      if (given.block > 0 && !read.empty()) given.block += read.back().block;
    }
    frame.signs.insert(frame.signs.end(), read.begin(), read.end());
    if (frame.views.empty()) frame.views = std::move(found.views);
    for (const Detection& detection : sight.detections.value_or(std::vector<Detection>())) {
      frame.objects.push_back(ToObject(detection));
    }
    // So that what is printed gives the same answer when it is read back, with no views.
    const std::vector<TaughtLook>& taught = EngineInternals::ClassifierOf(engine).taught();
    if (!taught.empty()) sight.looks = WithTaughtLooks(taught, frame.views, frame.looks);
    sight.frame = std::move(frame);
    return sight;
  }

  std::optional<Detector> detector;
  signs::FrameReader signs;
  Engine engine;
  bool is_fast, serves_map, has_one_thread;
  ThingSeeker seeker;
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
  const std::optional<RoomModels>& room = state_->room;
  const std::vector<Sign> signs = state_->ReadSigns(pixels, /*is_tracked=*/false);
  RoomEvidence found;
  if (room && room->has_large()) found = room->RunLarge(WithoutSigns(pixels, signs));
  if (room) found = WithSmall(std::move(found), room->RunSmall(pixels));
  Sight sight = state_->Perceive(pixels, found, signs, given);
  sight.answer = state_->engine.Query(sight.frame, detail);
  return sight;
}

void ImageEngine::Seek(std::string_view request, Sight& sight) const {
  sight.sought.reset();
  if (request.empty() || !state_->room || !state_->room->has_large_look()) return;
  sight.sought = state_->seeker.Seek(EngineInternals::ClassifierOf(state_->engine).resolver(),
                                     Requested(request), sight.frame.views);
}

struct ImageTracker::State {
  // A thing is news when it comes into view, or moves to another third.
  void MarkNews(Sought& sought, double seconds) {
    constexpr double kForgetSeconds = 3;
    unseen_seconds += seconds;
    sought.is_news =
        !sought.bearing.empty() && (sought.bearing != bearing || unseen_seconds > kForgetSeconds);
    if (sought.bearing.empty()) return;
    bearing = sought.bearing;
    unseen_seconds = 0;
  }

  ModelScheduler NewScheduler() const {
    using enum ModelScheduler::Mode;
    const std::optional<RoomModels>& room = engine.state_->room;
    ModelScheduler::Models models = {
        [&room](const cv::Mat& frame) { return room ? room->RunSmall(frame) : Appearance(); }};
    if (room && room->has_large())
      models.run_full = [&room](const cv::Mat& frame) { return room->RunLarge(frame); };
    return {models, options.live                    ? kLive
                    : engine.state_->has_one_thread ? kOneThread
                                                    : kTwoThreads};
  }

  ImageEngine engine;
  ImageTrackerOptions options;
  Tracker tracker{engine.engine(), options.frames_per_second};
  std::vector<Sign> reading;
  CameraMotion motion;
  AimFilter aim;
  std::optional<double> pitch;
  double unaimed_seconds = 0;
  std::string bearing;  // Where what is sought was last seen.
  double unseen_seconds = 0;
  ModelScheduler scheduler = NewScheduler();  // Last, since its thread uses the engine.
};

ImageTracker::ImageTracker(const ImageEngine& engine, ImageTrackerOptions options)
    : state_(new State{engine, std::move(options)}) {}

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
  state_->unaimed_seconds += tick.seconds;
  if (tick.begins_reading) {
    state_->reading = engine.ReadSigns(pixels, /*is_tracked=*/true);
    state_->aim.Update(pixels, state_->reading, state_->pitch,
                       std::exchange(state_->unaimed_seconds, 0));
  }
  const RoomEvidence found = state_->scheduler.Update(
      pixels, is_cut ? kForgetAfterSeconds : tick.seconds,
      tick.begins_reading ? std::optional(std::span(state_->reading)) : std::nullopt);
  Sight sight = engine.Perceive(pixels, found, state_->reading, given);
  sight.frame.t = t;
  sight.aim = state_->aim.problem();
  sight.aim_news = state_->aim.TakeNews();
  if (engine.serves_map && !given.pose && !given.has_moved)
    sight.frame.has_moved = state_->motion.HasMoved(pixels, tick.seconds);
  Evidence evidence(sight.frame);
  sight.answer = stream.Observe(evidence, detail);
  sight.answer.language = engine.engine.language();
  state_->engine.Seek(state_->options.find, sight);
  if (sight.sought) state_->MarkNews(*sight.sought, tick.seconds);
  return sight;
}

void ImageTracker::Find(std::string thing) {
  state_->options.find = std::move(thing);
  state_->bearing.clear();
}

void ImageTracker::SetPitch(std::optional<double> pitch) { state_->pitch = pitch; }

Tracker& ImageTracker::tracker() { return state_->tracker; }

void ImageTracker::Reset() {
  state_->tracker.Reset();
  state_->bearing.clear();
  state_->motion = {};
  state_->aim = {};
  state_->scheduler = state_->NewScheduler();
}

}  // namespace placegraph
