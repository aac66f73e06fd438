#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/detector.hpp"
#include "placegraph/placegraph.hpp"
#include "placegraph/signs.hpp"

// From pixels to an answer. Every call here fails by throwing placegraph::Error. None prints or
// exits, and none keeps a reference to its arguments.
namespace placegraph {

struct ImageEngineOptions {
  EngineOptions engine;
  SignOptions signs;
  std::optional<DetectorOptions> detector;  // Its labels become the sensor, unless one is given.
};

// What one image shows, and the place that this tells.
struct Sight {
  Answer answer;
  std::vector<Sign> signs;
  std::optional<std::vector<Detection>> detections;  // If a detector was run.
};

// An Engine with eyes. Any number of threads may use one, and copies share their models.
class ImageEngine {
 public:
  // Throws as Engine, SignReader and Detector do.
  explicit ImageEngine(const ImageEngineOptions& options = {});

  // `given` is what you know of the image already, such as your own detector's objects.
  Sight See(const ImageView& image, const Frame& given = {}, Detail detail = {}) const;

  const Engine& engine() const;

 private:
  friend class ImageTracker;
  struct State;

  // Adds what the image shows to both.
  void Perceive(const ImageView& image, bool with_guess, Sight& sight, Frame& frame) const;

  std::shared_ptr<const State> state_;
};

// A Tracker with eyes, for a video or a camera. For one thread at a time.
class ImageTracker {
 public:
  explicit ImageTracker(const ImageEngine& engine = ImageEngine(),
                        double frames_per_second = Tracker::kUsualFrameRate);

  // Takes the next image, at `t` seconds.
  Sight Update(const ImageView& image, std::optional<double> t = {}, const Frame& given = {},
               Detail detail = {});

  void Reset();

 private:
  ImageEngine engine_;
  Tracker tracker_;
};

// One line of JSON, without the line end: the answer's keys, `image`, `signs` and `detections`.
std::string ToJson(const Sight& sight, std::string_view image = {});

// The same for a frame of a video, with its number as `id`, and `t`.
std::string ToJson(const Sight& sight, std::string_view video, size_t index, double t);

}  // namespace placegraph
