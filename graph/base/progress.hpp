#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace placegraph {

// Hears how long work is going, on the thread that asked for the work. `total` is 0 when it is not
// known. It may be empty.
using Progress = std::function<void(std::string_view stage, uint64_t done, uint64_t total)>;

}  // namespace placegraph
