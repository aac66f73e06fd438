#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "placegraph/pose.hpp"

// A camera's images in a recording. Every call throws kBadInput, with the path.
namespace placegraph::ros {

using BagPaths = std::span<const std::filesystem::path>;

struct ImageMessage {
  std::string_view data;
  std::string encoding;  // Empty if `data` is an image file's bytes.
  int width = 0, height = 0;
  size_t step = 0;
  bool is_big_endian = false;
  double stamp = 0;
  std::optional<Pose> pose;
};

// The path itself if it is a bag, or the bags in a folder, in order. May be empty.
std::vector<std::filesystem::path> BagsAt(const std::filesystem::path& path);

// Whether a reader of observations would find nothing on `topic`, but there are images. With no
// topic, detections come first.
bool HasOnlyImages(BagPaths files, const std::string& topic);

// The one that `wanted` names, or by default the only camera's, other than of depth.
std::string ChooseCameraTopic(BagPaths files, const std::string& wanted);

// What `visit` throws passes through.
void ReadCameraTopic(BagPaths files, const std::string& topic,
                     const std::function<void(const ImageMessage&)>& visit);

}  // namespace placegraph::ros
