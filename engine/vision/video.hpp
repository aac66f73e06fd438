#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "engine/vision/frame.hpp"
#include "placegraph/error.hpp"

namespace placegraph::vision {

// By its extension: FFmpeg would make a video of nearly anything, even a text file.
bool IsVideo(const std::filesystem::path& path);

// Gives at most `rate` frames a second, or every frame for 0. No other file or address is opened,
// and FFmpeg's log, which the whole process shares, is silenced. Throws kBadInput, with the path,
// for what is no video or has frames of more than kMaxImagePixels. If the video is cut short or
// damaged, Next() gives the frames that there are, and then throws kBadInput.
std::unique_ptr<FrameSource> OpenVideo(const std::filesystem::path& path, double rate = 0);

struct FrameList {
  std::vector<double> times;   // Each frame's `t`, by its index.
  std::optional<Error> fault;  // What Next() would throw after the last of them.
};

// Decodes the whole video, since a container's own count is often wrong. Throws as OpenVideo does,
// and for a pipe, which could not be read again.
FrameList ListFrames(const std::filesystem::path& path);

}  // namespace placegraph::vision
