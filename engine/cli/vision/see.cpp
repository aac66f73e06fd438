#include "placegraph/see.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/cli/common/answers.hpp"
#include "engine/cli/common/ignored_names.hpp"
#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/common/tracking.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"
#include "engine/cli/vision/speaker.hpp"
#include "engine/image/video/frame_list.hpp"
#include "engine/perception/given/object_matching.hpp"
#include "engine/speech/locale.hpp"
#include "graph/base/fail.hpp"
#include "placegraph/bag.hpp"
#include "placegraph/speech.hpp"
#include "placegraph/video.hpp"

namespace placegraph::cli {
namespace {

std::string Stem(const std::string& path) { return std::filesystem::path(path).stem().string(); }

// The observations of --objects. With no file there are none.
matching::GivenObservations ReadGiven(const std::string& file, const ReadOptions& options) {
  matching::GivenObservations given = {.source = file};
  if (file.empty()) return given;
  ReadObservations({file}, options, [&](Record& record) {
    given.all.push_back({std::move(record.observation), record.file});
  });
  return given;
}

// One frame for each image. Notes the images that the file leaves out.
std::vector<Frame> GivenForImages(const matching::GivenObservations& given,
                                  const std::vector<std::string>& images) {
  std::vector<Frame> objects(images.size());
  if (given.source.empty()) return objects;
  const auto matched = matching::MatchImages(given, Paths(images));
  for (size_t i = 0; i < images.size(); ++i) {
    if (!matched[i])
      PrintNote(fmt::format("{}: no objects for {}", given.source.string(), images[i]));
    objects[i] = matched[i].value_or(Frame());
  }
  return objects;
}

matching::FrameObjects GivenForVideo(const matching::GivenObservations& given,
                                     const std::string& video) {
  video::FrameList frames;
  try {
    return matching::MatchVideo(given, video, [&] {
      frames = video::ListFrames(video);
      return frames.times;
    });
  } catch (const Error&) {
    // A damaged video has too few frames, so its fault is the likelier cause.
    if (frames.fault) throw Error(*frames.fault);
    throw;
  }
}

constexpr int kStillFramesPerSecond = 5;

// A photograph counts as two seconds of looking, after a walk of some seconds.
Answer::Guidance GuideByStill(Frame frame, Tracker& tracker, const std::string& language) {
  frame.t.reset();
  Answer::Guidance all;
  for (int i = -4 * kStillFramesPerSecond; i < 2 * kStillFramesPerSecond; ++i) {
    Answer::Guidance next =
        tracker.Update(i < 0 ? Frame() : frame).guidance.value_or(Answer::Guidance());
    next.messages.insert(next.messages.begin(), all.messages.begin(), all.messages.end());
    all = std::move(next);
  }
  std::ranges::stable_sort(all.messages, {}, &Message::urgency);
  all.sentence = ToSpeech(all.messages, language);
  return all;
}

class SeeCommand : public Command {
 public:
  explicit SeeCommand(bool is_guide) {
    if (is_guide) guide_.emplace();
  }

  Options Declare() override {
    Options own = {
        {"--find", &speech_.find,
         "Speak only of this, such as \"gate 12\" or \"red mug\", and of hazards", "WHAT"},
        {"--all-words", &speech_.all_words, "Read out all writing, adverts too"}};
    if (guide_) {
      own = DeclareGuide(&*guide_);
      own.push_back({"--input", &input_,
                     "Observations in place of images, as for `track`; - is standard input",
                     "PATH"});
    }
    return own +
           Options{
               {"IMAGE|VIDEO", &files_,
                guide_ ? "The traveller's view: images in order, or one video, bag, device or "
                         "RTSP address"
                       : "Images, each answered on its own, or one video, bag, device or RTSP "
                         "address to track"},
               {"--speak", &speaks_,
                "Say it aloud, in time. Enter repeats, and m with Enter tells more"},
               {"--camera", &camera_, "Track what this camera sees; the first is 0", "N"},
               {"--detector", &detector_, "Your own detector of objects", "MODEL.onnx"},
               models_.DetectObjectsOption(),
               {"--objects", &objects_, "Objects that were found in the images already", "FILE"},
               {"--fps", &fps_, "Look at no more than N frames of each second", "N"},
               MapOption(&map_),
               drawings_.Declare(),
               SignModelOption(&sign_model_)} +
           models_.Declare() + output_.Declare() + engine_.Declare() + reading_.Declare();
  }

  int Run() override {
    if (!input_.empty()) {
      if (speaks_) Fail(kBadOption, "--speak needs images, a video or a camera");
      if (!files_.empty() || camera_) Fail(kBadOption, "give --input or images, not both");
      const TrackedInput input = {
          input_, fps_.value_or(Tracker::kUsualFrameRate), false, output_.json(), output_.detail(),
          guide_};
      input.Run(WithMap(engine_.Get(), map_, reading_.Get()), reading_.Get());
      return 0;
    }
    const bool address = std::ranges::any_of(files_, IsCameraAddress);
    const bool video = address || std::ranges::any_of(files_, IsVideo);
    is_live_ = address || camera_;
    const bool bag = !files_.empty() && std::ranges::all_of(files_, IsRecording);
    if (files_.empty() != camera_.has_value() || (video && files_.size() > 1)) {
      Fail(kBadOption,
           "give images, one video, a bag or --camera, as in `placegraph see door.jpg`");
    }
    if (bag && !objects_.empty()) Fail(kBadOption, "--objects is for images and videos, not bags");
    if ((video || bag || camera_ || guide_) && output_.detail().explain)
      Fail(kBadOption, "--explain is for images, since a tracked answer rests on many frames");
    if (fps_ && !(*fps_ > 0)) Fail(kBadOption, "--fps must be above 0");
    if (camera_ && *camera_ < 0) Fail(kBadOption, "--camera must be 0 or more");
    const ReadOptions reading = reading_.Get();
    const matching::GivenObservations given = ReadGiven(objects_, reading);
    drawings_.Prepare();
    ImageEngineOptions options = {.engine = WithMap(engine_.Get(), map_, reading),
                                  .signs = {.sign_model = sign_model_},
                                  .min_score = reading.min_score};
    if (!detector_.empty()) options.detector = {detector_, reading.labels, reading.min_score};
    if (speaks_)
      speaker_ =
          std::make_unique<Speaker>(Locale::Of(options.engine.language).code(), !output_.json());
    // The input is opened first, so that a bad one starts no download.
    models_.runtime.Apply();
    const double rate = fps_.value_or(0);
    const auto frames = camera_   ? OpenCamera(*camera_, rate)
                        : address ? OpenCameraAt(files_[0], rate)
                        : video   ? OpenVideo(files_[0], rate)
                        : bag     ? OpenBag(Paths(files_), reading.topic, rate)
                                  : nullptr;
    if (frames) {
      matching::FrameObjects known;
      if (!objects_.empty())
        known = is_live_ ? matching::MatchCamera(given) : GivenForVideo(given, source());
      return Track(models_.Open(options), *frames, known);
    }
    const std::vector<Frame> known = GivenForImages(given, files_);
    return AnswerEach(models_.Open(options, IsAnyImage(files_)), known);
  }

 private:
  std::string source() const {
    return camera_ ? fmt::format("camera {}", *camera_) : CameraName(files_[0]);
  }

  // Ignored names are reported only if the user can change them.
  bool has_user_names() const { return !objects_.empty() || !detector_.empty(); }

  int AnswerEach(const ImageEngine& engine, const std::vector<Frame>& known) const {
    const Detail detail = output_.detail();
    IgnoredNames ignored(engine.engine());
    Tracker guided(engine.engine(), kStillFramesPerSecond);
    if (guide_) StartGuidance(guided, *guide_);
    int status = 0;
    for (size_t i = 0; i < files_.size(); ++i) {
      status |= ForEachImage({files_[i]}, [&](const std::string& path, const Image& image) {
        Sight sight = engine.See(image, known[i], detail);
        engine.Seek(speech_.find, sight);
        if (guide_)
          sight.answer.guidance = GuideByStill(sight.frame, guided, sight.answer.language);
        if (drawings_.wanted()) drawings_.Write(Stem(path) + ".seen", Draw(image, sight));
        if (output_.json()) Print(ToJson(sight, path) + '\n');
        std::vector<Message> messages =
            guide_ ? EventsToMessages(sight) : ToMessages(sight, speech_);
        if (guide_ && messages.empty()) messages.push_back({Message::Progress()});
        if (messages.empty()) messages.push_back({Message::PlaceUnclear{.is_all = true}});
        if (speaker_) Flush(), speaker_->Hear(messages), speaker_->Drain();
        if (speaker_ || output_.json()) return;
        Print(Printable((files_.size() > 1 ? path + ": " : "") +
                        ToSpeech(messages, sight.answer.language)) +
              '\n' + output_.Tables(sight.answer));
        if (has_user_names()) ignored.Note(sight.answer);
      });
    }
    return status;
  }

  int Track(const ImageEngine& engine, VideoSource& frames,
            const matching::FrameObjects& known) const {
    const Detail detail = output_.detail();
    bool has_spoken = false;
    ImageTracker tracker(engine, {.live = is_live_, .find = speech_.find});
    if (guide_) StartGuidance(tracker.tracker(), *guide_);
    IgnoredNames ignored(engine.engine());
    std::optional<double> began;  // The speaker's time at the video's start.
    while (const auto frame = frames.Next()) {
      // A voice needs a recording at its own pace, so frames are waited for or dropped.
      constexpr double kLatest = 0.2;
      double taken_at = speaker_ ? speaker_->Now() : 0;
      if (speaker_ && !is_live_) {
        began = began.value_or(taken_at - frame->t);
        const double due = *began + frame->t;
        if (taken_at > due + kLatest) continue;
        std::this_thread::sleep_for(std::chrono::duration<double>(due - taken_at));
        taken_at = due;
      }
      Frame given = known[frame->index];
      if (frame->pose) given.pose = frame->pose;
      const double t = frame->stamp.value_or(frame->t);
      const Sight sight = tracker.Update(frame->image, t, given, detail);
      if (speaker_) speaker_->Hear(sight, speech_, speaker_->Now() - taken_at);
      if (output_.json()) {
        Print(ToJson(sight, source(), frame->index, t) + '\n');
      } else if (const std::string speech =
                     ToSpeech(EventsToMessages(sight, speech_), sight.answer.language);
                 !speech.empty()) {
        const std::string time = is_live_ ? "" : fmt::format("{:.1f} s: ", frame->t);
        if (!speaker_) PrintLine(time + speech);
        has_spoken = true;
      }
      Flush();
      if (drawings_.wanted() && !sight.answer.events.empty()) {
        drawings_.Write(fmt::format("{}_{}.seen", Stem(source()), frame->index),
                        Draw(frame->image, sight));
      }
      if (!output_.json() && has_user_names()) ignored.Note(sight.answer);
    }
    if (speaker_) speaker_->Drain();
    if (!output_.json() && !has_spoken)
      PrintNote("No place or sign was seen surely enough to announce.");
    return 0;
  }

  std::vector<std::string> files_;
  std::optional<int> camera_;
  bool is_live_ = false, speaks_ = false;
  std::unique_ptr<Speaker> speaker_;
  std::optional<double> fps_;
  std::string detector_, objects_, sign_model_, map_, input_;
  std::optional<GuideOptions> guide_;
  SpeechOptions speech_;
  ModelArguments models_;
  Drawings drawings_;
  AnswerOutput output_;
  EngineArguments engine_;
  ReadArguments reading_;
};

}  // namespace

std::unique_ptr<Command> MakeSee(bool is_guide) { return std::make_unique<SeeCommand>(is_guide); }

}  // namespace placegraph::cli
