#pragma once

#include <string>
#include <string_view>

#include "graph/base/hash.hpp"

namespace placegraph {

// How a connection or a room leads between floors. An escalator counts as stairs.
enum class WayKind { kOther, kStairs, kLift };

// By any of the words, as in "2 steps down", "Stairwell B" or "goods lift".
WayKind ParseWayKind(std::string_view words);

// The same, for names that repeat.
class WayKinds {
 public:
  WayKind operator()(const std::string& words) {
    const auto [known, is_new] = known_.try_emplace(words);
    return is_new ? known->second = ParseWayKind(words) : known->second;
  }

 private:
  NameMap<WayKind> known_;
};

}  // namespace placegraph
