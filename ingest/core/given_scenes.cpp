#include "ingest/core/given_scenes.hpp"

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"

namespace placegraph {

void RequireScene(const Observation& observation, std::string_view why_not) {
  if (!SceneKey(observation.scene).empty()) return;
  Fail(kBadInput,
       "the observation has no \"scene\"{}{}; give one with `scene=NAME`, `scene_from_folder` or "
       "`scene_table=FILE`",
       why_not.empty() ? "" : ", as ", why_not);
}

GivenScenes::GivenScenes(const ReadOptions& options) : options_(options) {
  if (!options.scene.empty() + options.scene_from_folder + !options.scene_table.empty() > 1) {
    Fail(kBadOption, "give only one of `scene`, `scene_from_folder` and `scene_table`");
  }
  if (!options.scene_table.empty()) table_.emplace(options.scene_table, options.encoding);
}

void GivenScenes::BeginFile(const std::filesystem::path& file) {
  file_ = file == "-" ? "" : std::filesystem::absolute(file).lexically_normal();
}

std::string_view GivenScenes::SceneOf(const std::string& id, bool is_whole_file) {
  if (!table_ && !options_.scene_from_folder) return options_.scene;
  // Where one file has many images, their ids may be paths of their own.
  // Label Studio's folder of uploads is named for its project's number, and tells nothing.
  const size_t start = id.starts_with("/data/upload/") ? id.rfind('/') + 1 : 0;
  const std::string path = file_.parent_path().string() + '/' + id.substr(start);
  if (table_) {
    const std::string_view scene = id.empty() ? "" : table_->Find(path);
    return scene.empty() && is_whole_file ? table_->Find(file_.string()) : scene;
  }
  if (std::string folder = path.substr(0, path.find_last_of("/\\")); folder != last_folder_) {
    last_scene_ = folders_.FromSceneFolder(folder);
    last_folder_ = std::move(folder);
  }
  return last_scene_;
}

std::string GivenScenes::WhyNoScene(const std::string& id) const {
  if (table_) return fmt::format("\"{}\" is not in {}", Excerpt(id), options_.scene_table.string());
  if (!options_.scene_from_folder) return {};
  if (last_folder_.empty()) return "it is in no folder";
  return fmt::format("the folder \"{}\" does not name one",
                     last_folder_.substr(last_folder_.find_last_of("/\\") + 1));
}

}  // namespace placegraph
