#pragma once

#include <span>
#include <vector>

#include "graph/scenes/pack.hpp"

namespace placegraph {

// `looks`, with a share given to each taught scene whose photographs are like one of `views`.
std::vector<Look> WithTaughtLooks(std::span<const TaughtLook> taught, std::span<const View> views,
                                  std::span<const Look> looks);

// `base`, with the views of the observations added to those of their scenes.
std::vector<TaughtLook> TeachLooks(std::vector<TaughtLook> base,
                                   std::span<const Observation> observations);

}  // namespace placegraph
