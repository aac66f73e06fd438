#include "ingest/core/nearby_labels.hpp"

#include <set>

#include "graph/base/fail.hpp"
#include "ingest/core/input.hpp"
#include "ingest/core/values.hpp"
#include "ingest/core/walk.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

bool DeclaresNames(const fs::path& file) {
  try {
    Input input(file);
    while (const auto line = input.NextLine()) {
      if (SameWord(line->substr(0, 6), "names:")) return true;
    }
  } catch (const Error&) {
    // Somebody else's YAML, in a folder above the user's own, must not stop the search.
    return false;
  }
  return false;
}

bool IsTable(const fs::path& file) {
  const std::string extension = file.extension().string();
  const bool is_list = IsOneOf(file.filename().string(), "classes.txt _darknet.labels") ||
                       SameWord(extension, ".names");
  if (IsHidden(file) || !(is_list || IsOneOf(extension, ".yaml .yml"))) return false;
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && (is_list || DeclaresNames(file));
}

}  // namespace

const LabelTable* NearbyLabels::Find(const fs::path& file) {
  constexpr int kFolders = 4;  // From set/labels/train/kitchen up to set.
  fs::path folder = fs::absolute(file).lexically_normal();
  for (int i = 0; i < kFolders; ++i) {
    folder = folder.parent_path();
    auto known = folders_.find(folder);
    if (known == folders_.end()) known = folders_.emplace(folder, Search(folder)).first;
    if (const auto& table = known->second) return &*table;
  }
  return nullptr;
}

std::optional<LabelTable> NearbyLabels::Search(const fs::path& folder) const {
  std::set<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (IsTable(entry->path())) files.insert(entry->path());
  }
  std::optional<LabelTable> found;
  for (const fs::path& file : files) {
    LabelTable table = ReadLabels(file.string(), encoding_);
    if (found && found->names != table.names) {
      Fail(kBadInput, "{} and {} name the classes differently; choose one with `labels=FILE`",
           found->origin, table.origin);
    }
    if (!found || table.keypoint_values > 0) found = std::move(table);
  }
  return found;
}

}  // namespace placegraph
