#pragma once

#include <filesystem>
#include <string_view>

// What a container says in its own bytes, and FFmpeg does not pass on. A pipe says nothing.
namespace placegraph::video {

// Whether the file ends inside, or before, a part that holds packets. A lost index or trailer does
// not count. `format` is the name of FFmpeg's demuxer.
bool LacksPackets(const std::filesystem::path& path, std::string_view format);

// In degrees. A yaw of 180 mirrors the picture, and the roll then turns it anticlockwise.
struct Pose {
  double yaw = 0;
  double roll = 0;
};

// That of a flat picture in a Matroska file's track, which is counted from 0.
Pose ReadMatroskaPose(const std::filesystem::path& path, int track);

}  // namespace placegraph::video
