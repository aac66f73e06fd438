#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ingest/core/folder_scene.hpp"
#include "ingest/table/scene_table.hpp"
#include "placegraph/read.hpp"

namespace placegraph {

// Throws kBadInput, saying how to give one, if the observation has no scene.
void RequireScene(const Observation& observation, std::string_view why_not = {});

// The scenes that a user's options give.
class GivenScenes {
 public:
  explicit GivenScenes(const ReadOptions& options);

  void BeginFile(const std::filesystem::path& file);

  // Empty if the options give this observation none.
  std::string_view SceneOf(const std::string& id, bool is_whole_file);

  // What to tell the user when SceneOf() has just given none.
  std::string WhyNoScene(const std::string& id) const;

  FolderScenes& folders() { return folders_; }

 private:
  const ReadOptions& options_;
  std::optional<SceneTable> table_;
  FolderScenes folders_;
  std::filesystem::path file_;  // Absolute; empty for standard input.
  std::string last_folder_;
  std::string last_scene_;
};

}  // namespace placegraph
