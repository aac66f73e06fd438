#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "placegraph/answer.hpp"
#include "placegraph/observation.hpp"

namespace placegraph {

// Believes a sign only once several frames have shown it, and announces it once.
class SignWatch {
 public:
  // The frame's objects without its unconfirmed signs; valid until the next call. Adds an event for
  // each sign that this frame confirms.
  std::span<const Object> Confirmed(std::span<const Object> objects, double elapsed_seconds,
                                    std::vector<Answer::Event>& events);

 private:
  struct Sighting {
    int frames = 0;
    int unseen_frames = 1;
    double unseen_seconds = 0;
  };

  std::map<std::string, Sighting> signs_;
  std::vector<Object> confirmed_;
};

}  // namespace placegraph
