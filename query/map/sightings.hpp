#pragma once

#include <map>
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
  void Add(const Sign& sign, std::optional<double> t);

  // Without a name. It lacks what was first seen after `until`, and the strays of a long stream.
  Building::Room ToRoom(std::optional<double> until = {}) const;

 private:
  struct Seen {
    Building::Thing thing;
    std::optional<double> first;
    double seconds = 0;
  };

  std::map<std::string, Seen> things_;
  std::map<std::string, double> scenes_;  // The sum of each one's chances.
  Building::Room room_;
  double seconds_ = 0;
  size_t answered_frames_ = 0;
};

// A name that no room has yet, from the kind: "bedroom", "bedroom 2", "room".
std::string NewName(const Building& building, std::string_view scene);

}  // namespace placegraph
