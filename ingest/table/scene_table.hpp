#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "graph/base/hash.hpp"

namespace placegraph {

// A user's table of images and their scenes.
class SceneTable {
 public:
  // Throws kNotFound, or kBadInput with the file and line.
  SceneTable(const std::filesystem::path& file, const std::string& encoding);

  // The scene of the row whose image has the most in common with the end of `path`, whatever their
  // extensions and letter case, or "". Throws kBadInput if such rows disagree.
  std::string_view Find(std::string_view path) const;

 private:
  // What the rows with one path suffix say. A field is empty if they disagree.
  struct SceneEntry {
    std::string scene;
    std::string_view split;
  };

  void Add(std::string_view image, std::string_view scene);

  std::string file_;
  NameMap<SceneEntry> by_path_;    // By each image's path.
  NameMap<SceneEntry> by_suffix_;  // By each shorter suffix of it.
};

}  // namespace placegraph
