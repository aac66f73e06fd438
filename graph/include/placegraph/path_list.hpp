#pragma once

#include <concepts>
#include <filesystem>
#include <initializer_list>
#include <vector>

namespace placegraph {

// Any number of files. It is given as one path, or as a list; an empty path is no file.
struct PathList : std::vector<std::filesystem::path> {
  PathList() = default;
  PathList(std::initializer_list<std::filesystem::path> paths) : vector(paths) {}
  PathList(std::vector<std::filesystem::path> paths) : vector(std::move(paths)) {}

  template <std::convertible_to<std::filesystem::path> Path>
  PathList(const Path& path) {
    if (emplace_back(path).empty()) clear();
  }
};

}  // namespace placegraph
