#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "graph/names/labels.hpp"

namespace placegraph {

// Finds the classes.txt or data.yaml that goes with YOLO label files. Each folder is searched once.
class NearbyLabels {
 public:
  explicit NearbyLabels(std::string encoding) : encoding_(std::move(encoding)) {}

  // The nearest table, in the file's folder or up to three above, or null. Throws kBadInput if it
  // cannot be read, or if one folder has two that disagree.
  const LabelTable* Find(const std::filesystem::path& file);

 private:
  std::optional<LabelTable> Search(const std::filesystem::path& folder) const;

  std::string encoding_;
  std::map<std::filesystem::path, std::optional<LabelTable>> folders_;
};

}  // namespace placegraph
