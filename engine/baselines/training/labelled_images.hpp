#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace placegraph::signs {

enum class DataSplit { kUnstated, kTrain, kValidation, kTest };

struct LabelledImage {
  std::filesystem::path path;
  std::string label;
  std::string group;  // Images of one physical sign share one. May be empty.
  DataSplit split = DataSplit::kUnstated;
};

// Each path is a labels.jsonl, a folder that holds one, a folder with a folder for each class, or a
// folder of such folders named train, val and test. Labels that differ only in case or separators
// get one spelling. The images themselves are not opened.
std::vector<LabelledImage> ListLabelledImages(std::span<const std::filesystem::path> paths);

}  // namespace placegraph::signs
