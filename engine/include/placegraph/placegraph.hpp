#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/answer.hpp"
#include "placegraph/building.hpp"
#include "placegraph/error.hpp"
#include "placegraph/observation.hpp"
#include "placegraph/path_list.hpp"

// Every call here fails by throwing placegraph::Error. None prints or exits, and none keeps a
// reference to its arguments.
namespace placegraph {

struct EngineOptions {
  std::filesystem::path graph;  // A graph's folder or a pack. Empty for the built-in graph.
  Method method = Method::kLearned;
  // The detector's labels: "coco", "coco-panoptic", "ade150", or a file with a label a line.
  std::string sensor;
  std::vector<std::string> sensor_labels;  // Or the labels themselves.
  std::vector<std::string> scenes;      // The only scenes, or branches of them, that are possible.
  PathList aliases;                     // Files of your own names for objects.
  std::shared_ptr<const Building> map;  // With one, answers name its room. See map.hpp.
  std::string building;  // Its kind, such as "hospital". Otherwise a stream of looks infers it.
  std::string language;  // Of sentences, such as "pt". Empty for English.
};

// Answers "what place is this?". It reads its graph once and never changes, so any number of
// threads may use one, and copies share their memory. Make a new one to see a later ingest.
class Engine {
 public:
  // Throws kNotFound for a missing graph, file or scene, and kDamaged for a graph that it cannot
  // read.
  explicit Engine(const EngineOptions& options = {});

  // A name that the graph does not know is listed in the answer, and is no error. Throws kBadInput
  // for an object that is malformed or past the limits.
  Answer Query(std::span<const Object> objects, Detail detail = {}) const;
  Answer Query(std::initializer_list<std::string_view> names, Detail detail = {}) const;

  // The same from a Frame or an Observation, with its signs and looks.
  template <FrameLike Given>
  Answer Query(const Given& frame, Detail detail = {}) const {
    return Query(FrameSpan::Of(frame), detail);
  }

  // Known names that an ignored one may be a misspelling of. Much slower than a query.
  std::vector<std::string> Suggest(std::string_view name) const;

  // The scenes that an answer can name.
  std::vector<std::string> Scenes() const;

  const std::string& language() const;

 private:
  friend struct EngineInternals;
  struct State;

  explicit Engine(std::shared_ptr<const State> state) : state_(std::move(state)) {}
  Answer Query(const FrameSpan& frame, Detail detail) const;

  std::shared_ptr<const State> state_;
};

// Gives a steady answer over a stream of frames. It keeps its own copy of the engine. For one
// thread at a time; its memory does not grow.
class Tracker {
 public:
  static constexpr double kUsualFrameRate = 30;

  // The frame rate is used only for frames that come with no time.
  explicit Tracker(Engine engine = Engine(), double frames_per_second = kUsualFrameRate);
  Tracker(Tracker&&) noexcept;
  Tracker& operator=(Tracker&&) noexcept;
  ~Tracker();

  // Takes the next frame, which may be empty; `t` is in seconds. Time that runs backwards, or a gap
  // of over 30 s, restarts the tracker, unless it proves to be one wrong timestamp or a second
  // camera's clock. The answer's `events` announce a new place once it is confident, and a sign
  // after three readings, 0.2 s apart, or three frames of a slower stream. Throws as Engine::Query
  // does, and kBadOption if asked to explain.
  Answer Update(std::span<const Object> objects, std::optional<double> t = {}, Detail detail = {});

  template <FrameLike Given>
  Answer Update(const Given& frame, Detail detail = {}) {
    return Update(FrameSpan::Of(frame), detail);
  }

  // For a live source: false if a frame with the timestamp `t`, which arrives at `now`, is over
  // `max_age` seconds behind `now` or the newest frames; 0 is no limit. A timestamp over a minute
  // before `now` is taken to be from a recording.
  bool Accepts(double t, double now, double max_age);

  // The map's room, if it is confident. It is empty once no frame has shown it for 10 s, including
  // the time from the last accepted frame until `now`, which is on the clock of Accepts(), or
  // without that on the frames' own.
  std::string Room(double now) const;

  // Whether the last frame's timestamp restarted the tracker.
  bool HasRestarted() const;

  // Forgets everything seen so far, and any goal.
  void Reset();

 private:
  friend struct EngineInternals;
  struct State;

  Answer Update(const FrameSpan& frame, Detail detail);

  std::unique_ptr<State> state_;
};

// The answer as one line of JSON, as `placegraph query --json` prints it, without the line end.
std::string ToJson(const Answer& answer, std::string_view id = {});

// The place in a few words: "bedroom (93%)", or "indoor, home or hotel: probably bedroom or
// nursery".
std::string ToText(const Answer& answer);

// A sign in words that can be spoken: "exit 3: go left". An up arrow is "ahead".
std::string ToText(const SignMeaning& sign, std::string_view language = "en");

// "entered kitchen", "entered the guest bedroom", or the sign in words.
std::string ToText(const Answer::Event& event, std::string_view language = "en");

}  // namespace placegraph
