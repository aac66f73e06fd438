#pragma once

#include <span>
#include <vector>

#include "placegraph/message.hpp"
#include "query/route/paths.hpp"

namespace placegraph {

struct Instruction {
  Message message;
  size_t leg = 0;  // It applies from the start of this one.
};

// What to tell someone who is to walk these legs. A published map's short and straight ones are
// joined, and a turn is given only between legs that are known to be straight.
std::vector<Instruction> Instructions(const Building& building, std::span<const Paths::Leg> legs);

}  // namespace placegraph
