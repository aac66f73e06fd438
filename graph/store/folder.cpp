#include "graph/store/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "graph/fail.hpp"
#include "graph/files.hpp"
#include "graph/pack.hpp"
#include "graph/text.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

// A file of its own, since opening the database to read a version from it could change it.
constexpr std::string_view kFormatFile = "FORMAT";
constexpr std::string_view kFormatPrefix = "placegraph graph ";

// A writer that was killed at the very start leaves only its staged FORMAT.
bool IsUnused(const fs::path& folder) {
  return std::all_of(
      fs::directory_iterator(folder), fs::directory_iterator(), [](const auto& entry) {
        return entry.path().filename().string() == fmt::format("{}.staged", kFormatFile);
      });
}

}  // namespace

GraphFolder::GraphFolder(fs::path path, bool may_create) : path_(std::move(path)) {
  try {
    Prepare(may_create);
  } catch (const fs::filesystem_error& error) {
    Release();
    Fail(kSystem, "{}: {}", path_.string(), error.code().message());
  } catch (...) {
    Release();
    throw;
  }
}

GraphFolder::~GraphFolder() { Release(); }

fs::path GraphFolder::pack() const { return path_ / kPackFileName; }

void GraphFolder::Prepare(bool may_create) {
  const std::string name = path_.string();
  if (name.empty()) Fail(kBadOption, "name the graph's folder");
  if (!fs::exists(path_)) {
    if (!may_create) Fail(kNotFound, "{}: no such graph", name);
    created_folder_ = fs::create_directories(path_);
  }
  if (!fs::is_directory(path_)) {
    Fail(kBadInput, "{}: this needs a graph's folder, not a file; a pack holds no observations",
         name);
  }
  lock_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (lock_ < 0) FailWithErrno(path_);
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0) {
    created_folder_ = false;
    if (errno != EWOULDBLOCK) FailWithErrno(path_);
    Fail(kBusy, "{}: another process is writing to this graph; try again when it is done", name);
  }

  const std::string current = fmt::format("{}{}", kFormatPrefix, kStoreVersion);
  if (may_create && IsUnused(path_)) {
    created_graph_ = true;
    WriteFile(path_ / kFormatFile, current + '\n');
  }
  const std::string format =
      fs::is_regular_file(path_ / kFormatFile) ? ReadFile(path_ / kFormatFile) : "";
  if (!format.starts_with(kFormatPrefix)) {
    Fail(kBadInput, "{}: this folder is not a graph{}", name,
         may_create ? " and holds other things; name a new or empty one" : "");
  }
  if (Trim(format) != current) {
    Fail(kDamaged,
         "{}: the graph has format version {} and this release reads {}; use a newer placegraph",
         name, Trim(format.substr(kFormatPrefix.size(), 20)), kStoreVersion);
  }
}

void GraphFolder::Release() {
  std::error_code ignored;
  if (created_graph_) {
    fs::remove_all(database(), ignored);
    fs::remove(path_ / kFormatFile, ignored);
  }
  if (created_folder_) fs::remove(path_, ignored);
  if (lock_ >= 0) close(lock_);
}

}  // namespace placegraph
