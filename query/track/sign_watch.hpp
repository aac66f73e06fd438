#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "placegraph/answer.hpp"
#include "placegraph/frame.hpp"

namespace placegraph {

// Believes a sign only once several frames have shown it, and announces it once.
class SignWatch {
 public:
  // Those of the frame's signs that are believed; valid until the next call. Adds an event for each
  // that this frame confirms.
  std::span<const Sign> Confirmed(std::span<const Sign> signs, double elapsed_seconds,
                                  std::vector<Answer::Event>& events);

 private:
  struct Sighting {
    int frames = 0;
    int unseen_frames = 1;
    double unseen_seconds = 0;
  };

  std::map<std::array<std::string, 4>, Sighting> signs_;
  std::vector<Sign> confirmed_;
};

}  // namespace placegraph
