#include "graph/store/folder.hpp"

#include <algorithm>

#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/output.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

std::string FormatLine(int version) { return fmt::format("{}{}", kFormatPrefix, version); }

bool IsStaged(const fs::path& path, std::string_view of) {
  const std::string name = path.filename().string();
  return name.starts_with(fmt::format("{}.", of)) && name.ends_with(kStagedSuffix);
}

// A writer that was killed at the very start leaves only its staged FORMAT.
bool IsUnused(const fs::path& folder) {
  return std::all_of(fs::directory_iterator(folder), fs::directory_iterator(),
                     [](const auto& entry) { return IsStaged(entry.path(), kFormatFileName); });
}

// Each new name is synced, or a power cut could lose the whole graph.
bool CreateFolders(const fs::path& folder) {
  if (fs::exists(folder)) return false;
  CreateFolders(folder.parent_path());
  fs::create_directory(folder);
  SyncFolder(folder.parent_path());
  return true;
}

}  // namespace

// It delegates so that the destructor runs if the body throws.
GraphFolder::GraphFolder(const fs::path& path, bool may_create) try : GraphFolder(path) {
  const std::string name = path_.string();
  if (name.empty()) Fail(kBadOption, "name the graph's folder");
  if (!fs::exists(path_)) {
    CheckNotInGraph(path_);
    if (!may_create) Fail(kNotFound, "{}: no such graph", name);
    created_folder_ = CreateFolders(fs::absolute(path_));
  }
  if (!fs::is_directory(path_)) {
    Fail(kBadInput, "{}: this needs a graph's folder, not a file; a pack holds no observations",
         name);
  }
  if (const auto result = lock_.emplace(path_).TryLock(); result != FolderLock::kTaken) {
    created_folder_ = false;
    if (result == FolderLock::kUnsupported) FailWithErrno(path_);
    Fail(kBusy, "{}: another process is writing to this graph; try again when it is done", name);
  }

  if (may_create && IsUnused(path_)) {
    created_graph_ = true;
    WriteFile(path_ / kFormatFileName, FormatLine(kStoreVersion) + '\n');
  }
  const std::string format =
      fs::is_regular_file(path_ / kFormatFileName) ? ReadFile(path_ / kFormatFileName) : "";
  if (!format.starts_with(kFormatPrefix)) {
    Fail(kBadInput, "{}: this folder is not a graph{}", name,
         may_create ? " and holds other things; name a new or empty one" : "");
  }
  while (version_ > 0 && Trim(format) != FormatLine(version_)) --version_;
  if (version_ == 0) {
    Fail(kDamaged,
         "{}: the graph has format version {} and this release reads up to {}; use a newer "
         "placegraph",
         name, Trim(format.substr(kFormatPrefix.size(), 20)), kStoreVersion);
  }
} catch (const fs::filesystem_error& error) {
  Fail(kSystem, "{}: {}", path.string(), error.code().message());
}

GraphFolder::~GraphFolder() {
  std::error_code ignored;
  if (created_graph_) {
    fs::remove_all(database(), ignored);
    fs::remove(path_ / kFormatFileName, ignored);
  }
  if (created_folder_) fs::remove(path_, ignored);
}

void GraphFolder::BeginWrite() const {
  std::error_code ignored;
  for (const fs::path& entry : fs::directory_iterator(path_, ignored)) {
    if (IsStaged(entry, kFormatFileName) || IsStaged(entry, kPackFileName) ||
        entry.filename() == "store.changes") {
      fs::remove(entry, ignored);
    }
  }
  if (version_ < kStoreVersion)
    WriteFile(path_ / kFormatFileName, FormatLine(kStoreVersion) + '\n');
}

}  // namespace placegraph
