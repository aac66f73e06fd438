#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace placegraph {

// Reports the progress of long work, on the caller's thread. `total` is 0 when it is not
// known. It may be empty.
using Progress = std::function<void(std::string_view stage, uint64_t done, uint64_t total)>;

}  // namespace placegraph
