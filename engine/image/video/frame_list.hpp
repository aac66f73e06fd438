#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "placegraph/error.hpp"

namespace placegraph::video {

struct FrameList {
  std::vector<double> times;   // Each frame's `t`, by its index.
  std::optional<Error> fault;  // What Next() would throw after the last of them.
};

// Decodes the whole video, since a container's own count is often wrong. Throws as OpenVideo does,
// and for a pipe, which could not be read again.
FrameList ListFrames(const std::filesystem::path& path);

}  // namespace placegraph::video
