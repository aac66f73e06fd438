#include "ingest/core/folder_scene.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "graph/base/text.hpp"
#include "graph/scenes/hierarchy.hpp"

namespace placegraph {
namespace {

// Folders that may be inside a scene's folder.
constexpr std::string_view kLayoutFolders =
    "annotation annotations ann anno annots label labels image images img imgs jpegimages photos "
    "pictures frames xml xmls json jsons txt csv yolo labelme cvat objtraindata objvaliddata "
    "objtestdata";
// Folders that are usually directly inside a data set's folder.
constexpr std::string_view kDataSetFolders =
    "train training val valid validation test testing trainval testdev dev eval default voc "
    "vocdevkit pascal pascalvoc coco ade ade20k sun data dataset datasets export exports exp "
    "predict runs "
    "detect task job batch part split fold set results out output outputs tmp temp desktop "
    "downloads documents newfolder";

bool IsFolderIn(std::string_view folder, std::string_view words) {
  const std::string key = SpellingKey(folder);
  return IsOneOf(std::string_view(key).substr(0, key.find_last_not_of("0123456789 ()") + 1), words);
}

// "train_labels" is no more a scene than "train" is.
bool IsGeneric(std::string_view folder) {
  const std::string words = Words(folder);
  return IsFolderIn(folder, kLayoutFolders) || IsFolderIn(folder, kDataSetFolders) ||
         std::ranges::all_of(Split(words, ' '), [](std::string_view word) {
           return IsFolderIn(word, kLayoutFolders) || IsFolderIn(word, kDataSetFolders);
         });
}

std::vector<std::string> Folders(std::string_view path) {
  const std::string slashes = ReplaceAll(std::string(path), "\\", "/");
  std::vector<std::string> folders;
  for (const std::string_view folder : Split(slashes, '/')) {
    if (folder == ".." && !folders.empty()) folders.pop_back();
    if (folder != "." && folder != ".." && !folder.ends_with(':')) folders.emplace_back(folder);
  }
  return folders;
}

// "k/kitchen" or "g/garage/indoor" at the end of a path, but not the drive in "/mnt/d/dorms/lab".
std::string SunScene(std::span<const std::string> folders) {
  for (size_t size = 1; size <= 2 && size < folders.size(); ++size) {
    const size_t at = folders.size() - size;
    if (!EqualNoCase(folders[at - 1], folders[at].substr(0, 1)) || IsGeneric(folders[at])) continue;
    if (at >= 2 && IsOneOf(folders[at - 2], "mnt cygdrive")) continue;
    return size == 1 ? folders[at] : folders[at] + '/' + folders[at + 1];
  }
  return {};
}

std::string LastScene(std::span<const std::string> folders) {
  if (std::string sun = SunScene(folders); !sun.empty()) return sun;
  const size_t size = folders.size();
  if (size > 1 && IsOneOf(folders.back(), "indoor outdoor") && !IsGeneric(folders[size - 2])) {
    return folders[size - 2] + '/' + folders.back();
  }
  return folders.back();
}

}  // namespace

std::string FolderScenes::FromSceneFolder(std::string_view folder) {
  std::vector<std::string> folders = Folders(folder);
  bool may_be_data_set = false;
  for (; !folders.empty() && IsGeneric(folders.back()); folders.pop_back()) {
    if (IsFolderIn(folders.back(), kLayoutFolders)) continue;
    // `kitchen/train` names a scene, but `kitchen/data/VOC2012` does not.
    if (std::exchange(may_be_data_set, true)) return {};
  }
  if (folders.empty()) return {};
  std::string scene = LastScene(folders);
  return !may_be_data_set || IsKnown(scene) ? scene : "";
}

std::string FolderScenes::FromMentionedFolder(std::string_view folder) {
  const std::vector<std::string> folders = Folders(folder);
  if (folders.empty() || IsGeneric(folders.back())) return {};
  std::string scene = LastScene(folders);
  return !SunScene(folders).empty() || IsKnown(scene) ? scene : "";
}

bool FolderScenes::IsKnown(const std::string& scene) {
  const auto [entry, is_new] = known_.try_emplace(scene);
  if (is_new) {
    Graph graph;
    graph.scenes.push_back({.name = scene});
    entry->second = !Hierarchy(graph).path[0].empty();
  }
  return entry->second;
}

}  // namespace placegraph
