#pragma once

#include <filesystem>

namespace placegraph {

// Whether it is in a Hydra run's output, and is not the run's final scene graph. A run saves each
// room up to four times, beside logs that hold no rooms.
bool IsOtherHydraOutput(const std::filesystem::path& file);

}  // namespace placegraph
