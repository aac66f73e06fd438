#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/detector.hpp"
#include "placegraph/models.hpp"
#include "placegraph/placegraph.hpp"
#include "placegraph/signs.hpp"
#include "placegraph/speech.hpp"
#include "placegraph/speech_queue.hpp"

// From pixels to an answer. Every call here fails by throwing placegraph::Error. None prints or
// exits, and none keeps a reference to its arguments.
namespace placegraph {

struct ImageEngineOptions {
  EngineOptions engine;
  SignOptions signs;
  // Your own. Its labels become the sensor, unless one is given.
  std::optional<DetectorOptions> detector;
  // Run DETR, for COCO's classes and their boxes, if there is no detector.
  bool find_objects = false;
  bool fast = false;       // Use only the models that are compiled in.
  ModelOptions models;     // Where the others are, and whether they may be downloaded.
  double min_score = 0;    // For DETR, which itself keeps nothing below 0.8.
  bool judge_room = true;  // False for signs alone: no look, and no DETR.
  // Add the small look's, so that what the frames teach serves `fast` too.
  bool keep_views = false;
  RuntimeOptions runtime;  // For all the networks, in place of that in `signs` and `detector`.
};

// A model that could not be loaded. The engine runs without it.
struct MissingModel {
  std::string name;
  std::string cause;
  std::string loss;  // "no objects are found".
};

// A thing that was looked for.
struct Sought {
  std::string name;
  double chance = 0;    // That the image shows it.
  std::string bearing;  // "left", "ahead" or "right". Empty unless it is surely there.
  // The words are no built-in name, so what was seen may fit only some of them.
  bool is_described = false;
  bool is_news = false;  // In a video: it has just come into view, or to another third.
};

// What was found in one image, and the answer for it.
struct Sight {
  Answer answer;
  std::vector<Sign> signs;
  std::optional<std::vector<Detection>> detections;  // If there is a detector.
  std::vector<Look> looks;          // The likeliest first. Empty if the image shows no scene.
  std::vector<std::string> models;  // Those in use.
  // In a video, the seconds for which the image has differed from the one with the detections.
  // Above 0, their boxes are out of date.
  double detections_age = 0;
  Frame frame;  // The answer's evidence, from which a map can be taught or built.
  std::optional<Sought> sought;
  // In a video, what has kept the camera from seeing for a while: "covered", "dark", "blurred",
  // "floor", or for a sign "cut_left" or "cut_right". Else empty.
  std::string aim;
  std::string aim_news;  // The same if it is to be said now, or "good" when blindness has ended.
};

// An Engine that takes images. Any number of threads may use one, and copies share their models.
class ImageEngine {
 public:
  // Throws as Engine, SignReader and Detector do.
  explicit ImageEngine(const ImageEngineOptions& options = {});

  // `given` is what you know of the image already, such as your own detector's objects. Its looks,
  // if any, take the place of the engine's own.
  Sight See(const ImageView& image, const Frame& given = {}, Detail detail = {}) const;

  // Sets `sight.sought`, if `request` names a thing, such as "red mug", and the large look is
  // there. Words that are no built-in name need EmbedThing, once; if that fails, `runtime.notify`
  // hears.
  void Seek(std::string_view request, Sight& sight) const;

  // As SignReader::Read, but at a finer scale and with the downloaded reader of words.
  std::vector<Sign> ReadSigns(const ImageView& image) const;

  const Engine& engine() const;
  const std::vector<MissingModel>& missing_models() const;

 private:
  friend class ImageTracker;
  struct State;

  std::shared_ptr<const State> state_;
};

struct ImageTrackerOptions {
  double frames_per_second = Tracker::kUsualFrameRate;  // For images that come with no time.
  // For a camera: never wait for the slow models. Otherwise the same images give the same answers.
  bool live = false;
  std::string find;  // A thing to seek in each frame.
};

// A Tracker that takes the images of a video or a camera. It reads signs five times a second. It
// runs the slow models every 0.6 s, on its own thread, and their evidence decays as the
// image changes. For one thread at a time.
class ImageTracker {
 public:
  explicit ImageTracker(const ImageEngine& engine = ImageEngine(),
                        ImageTrackerOptions options = {});
  ImageTracker(ImageTracker&&) noexcept;
  ImageTracker& operator=(ImageTracker&&) noexcept;
  ~ImageTracker();

  // Takes the next image, at `t` seconds.
  Sight Update(const ImageView& image, std::optional<double> t = {}, const Frame& given = {},
               Detail detail = {});

  // Replaces the options' `find`.
  void Find(std::string thing);
  // From a phone's sensors: radians above the horizon. Without it, "floor" is never the `aim`.
  void SetPitch(std::optional<double> pitch);

  // The tracker that it drives: for Accepts and Room, and not to be updated or reset directly.
  Tracker& tracker();

  void Reset();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Any words for a thing, for a Navigator. It opens the text tower, which takes about a second.
std::vector<float> EmbedThing(std::string_view words, const ModelOptions& models = {},
                              const RuntimeOptions& runtime = {});

// What an ImageTracker announces in this frame, with what it has newly found.
std::vector<Message> EventsToMessages(const Sight& sight, const SpeechOptions& options = {});

// Gives the queue those messages, and the signs in view.
void Enqueue(const Sight& sight, const SpeechOptions& options, double now, SpeechQueue& queue);

// The messages for its answer and signs, and then what was sought, or else the best detections:
// "Seen: oven, sink."
std::vector<Message> ToMessages(const Sight& sight, const SpeechOptions& options = {});
inline std::string ToSpeech(const Sight& sight, const SpeechOptions& options = {}) {
  return ToSpeech(ToMessages(sight, options), sight.answer.language);
}

// A JPEG of the image with its objects, signs and answer.
std::string Draw(const ImageView& image, const Sight& sight);

// One line of JSON, without the line end: the answer's keys, `image`, and the sight's members.
std::string ToJson(const Sight& sight, std::string_view image = {});

// The same for a frame of a video, with its number as `id`, and `t`.
std::string ToJson(const Sight& sight, std::string_view video, size_t index, double t);

}  // namespace placegraph
