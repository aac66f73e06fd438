#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "placegraph/video.hpp"

// A camera's images in a ROS recording. Link placegraph::bag.
namespace placegraph {

// A bag, or a folder that holds some.
bool IsRecording(const std::filesystem::path& path);

// The paths are the parts of one recording, in order. `topic` is by default its only camera's,
// other than of depth. Frames have poses if it has tf or odometry. Throws kBadInput; for damage,
// Next() does so after the frames before it.
std::unique_ptr<VideoSource> OpenBag(std::span<const std::filesystem::path> paths,
                                     const std::string& topic = {}, double rate = 0);

}  // namespace placegraph
