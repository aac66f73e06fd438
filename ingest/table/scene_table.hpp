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
  // What the rows with one end of a path say. Each is empty where they disagree.
  struct Claim {
    std::string scene;
    std::string_view split;
  };

  void Add(std::string_view image, std::string_view scene);

  std::string file_;
  NameMap<Claim> whole_;  // By each image's path.
  NameMap<Claim> tails_;  // By each shorter end of it.
};

}  // namespace placegraph
