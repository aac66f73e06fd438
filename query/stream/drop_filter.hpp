#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "placegraph/answer.hpp"
#include "placegraph/frame.hpp"

namespace placegraph {

// Announces stairs, escalators and platforms from one frame's look: a fall takes less time than a
// place takes to settle.
class DropFilter {
 public:
  void Update(std::span<const Look> looks, double elapsed, std::vector<Answer::Event>& events);

  // Whether it has announced that scene, or one like it, and that is still in view.
  bool HasAnnounced(std::string_view scene) const;

 private:
  std::map<std::string_view, double> unseen_seconds_;  // Of each kind that has been announced.
};

}  // namespace placegraph
