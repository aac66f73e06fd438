#pragma once

#include <map>
#include <set>
#include <string>

#include "graph/map/rooms.hpp"
#include "graph/scenes/evidence.hpp"
#include "placegraph/answer.hpp"
#include "placegraph/building.hpp"

namespace placegraph {

// Accumulates the frames of one room, in memory that does not grow with their number.
class Sightings {
 public:
  // Long enough that no object in a photograph is dropped as spurious.
  static constexpr double kPhotographSeconds = 1.5;

  // `answer` is the frame's classification, and `seconds` its duration.
  void Add(const Evidence& evidence, std::optional<double> t, const Answer& answer,
           double seconds = kPhotographSeconds);

  // The parts of a frame, for one that was taken apart. `seconds` is how long each was in view.
  void AddTime(double seconds, const std::optional<Pose>& pose);
  void Add(const Object& object, std::optional<double> t, const std::optional<Pose>& pose,
           double seconds);
  void Add(const Building::View& view) { AddView(view, room_); }
  void Add(const SignMeaning& sign, std::optional<double> t);

  // The room has no name, and lacks the objects that were seen only briefly.
  Building::Room ToRoom() const;

 private:
  struct Sighting {
    Building::Thing object;
    double seconds = 0;
    float best_score = 0;
  };

  std::map<std::string, Sighting> objects_;
  std::map<std::string, double> scenes_;  // The sum of each scene's probabilities.
  Building::Room room_;
  std::vector<View> last_views_;
  double seconds_ = 0;
  size_t answered_frames_ = 0;
};

// One for each kind, with the counts added up and the best score. Those not there are left out.
std::vector<Object> KindsIn(std::span<const Object> objects);

// Whether a frame's time is in seconds since 1970, and not since its stream began.
inline bool IsDate(std::optional<double> t) { return t > 1e9 && t < 1e10; }

// Makes unused room names: "bedroom", "bedroom 2", and for an unknown scene "room 1".
class RoomNamer {
 public:
  explicit RoomNamer(const Building& building);

  std::string Next(std::string_view kind);
  void Take(std::string_view name);

 private:
  std::set<std::string> taken_;
  std::map<std::string, size_t> numbers_;
};

}  // namespace placegraph
