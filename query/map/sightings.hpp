#pragma once

#include <map>
#include <set>
#include <string>

#include "placegraph/building.hpp"
#include "query/answer/classifier.hpp"

namespace placegraph {

// Sums up the frames of one room, in memory that does not grow with their number.
class Sightings {
 public:
  // A photograph stands for so long that nothing in it is a stray.
  static constexpr double kSecondsOfPhotograph = 1.5;

  // `t` is when the frame was seen, `answer` what it was taken for, and `seconds` how long it
  // lasted.
  void Add(const Evidence& evidence, std::optional<double> t, const Answer& answer,
           double seconds = kSecondsOfPhotograph);
  void Add(const SignMeaning& sign, std::optional<double> t);

  // Without a name, and without the strays of a stream.
  Building::Room ToRoom() const;

 private:
  struct Seen {
    Building::Thing thing;
    double seconds = 0;
  };

  std::map<std::string, Seen> things_;
  std::map<std::string, double> scenes_;  // The sum of each one's chances.
  Building::Room room_;
  double seconds_ = 0;
  size_t answered_frames_ = 0;
};

// Whether a frame's time is in seconds since 1970, and not since its stream began.
inline bool IsDate(std::optional<double> t) { return t > 1e9 && t < 1e10; }

// Gives names that no room has yet: "bedroom", "bedroom 2", and for no kind "room 1".
class Namer {
 public:
  explicit Namer(const Building& building);

  std::string Next(std::string_view kind);
  void Take(std::string_view name);

 private:
  std::set<std::string> taken_;
  std::map<std::string, size_t> numbers_;
};

}  // namespace placegraph
