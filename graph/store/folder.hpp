#pragma once

#include <filesystem>
#include <optional>

#include "graph/base/folder_lock.hpp"
#include "graph/base/layout.hpp"

namespace placegraph {

inline constexpr int kStoreVersion = 3;

// A graph's folder, locked against other writers for as long as this lives. The lock goes with the
// process, so a killed writer leaves none behind.
class GraphFolder {
 public:
  // Throws kBusy if another writer has it, and leaves untouched what is not a graph that we can
  // read. With `may_create`, a missing or empty folder becomes a graph.
  GraphFolder(const std::filesystem::path& path, bool may_create);
  GraphFolder(const GraphFolder&) = delete;
  GraphFolder& operator=(const GraphFolder&) = delete;

  // Removes what it created, unless Keep() was called.
  ~GraphFolder();

  void Keep() { created_graph_ = created_folder_ = false; }

  // Readies the folder for a write: marks it with this version, which older releases then leave
  // alone, and clears what killed writers left.
  void BeginWrite() const;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path database() const { return path_ / kStoreFolderName; }
  std::filesystem::path pack() const { return path_ / kPackFileName; }

 private:
  explicit GraphFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
  std::optional<FolderLock> lock_;
  int version_ = kStoreVersion;
  bool created_folder_ = false;
  bool created_graph_ = false;
};

}  // namespace placegraph
