#pragma once

#include <string>
#include <string_view>

#include "graph/base/hash.hpp"

namespace placegraph {

// Reads scenes from folders' paths, with either kind of slash. Both calls give "" for no scene.
class FolderScenes {
 public:
  // For a folder that the user says is named after its scene. Folders of a data set's layout, such
  // as `labels`, `train` and `VOC2012`, are never scenes.
  std::string FromSceneFolder(std::string_view folder);

  // For a folder that a file happens to mention: only SUN's layout or a known scene counts.
  std::string FromMentionedFolder(std::string_view folder);

 private:
  bool IsKnown(const std::string& scene);

  NameMap<bool> known_;
};

}  // namespace placegraph
