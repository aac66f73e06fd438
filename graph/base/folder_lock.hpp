#pragma once

#include <filesystem>

namespace placegraph {

// An exclusive lock between processes that write to one folder. It is released with the object or
// the process.
class FolderLock {
 public:
  enum Result { kTaken, kHeldByAnother, kUnsupported };  // After the last, errno has the cause.

  // Does not lock yet. Throws kNotFound or kSystem.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  Result TryLock();
  void Lock();

  // Updates the folder's mtime, to show waiting processes that the holder is still working.
  void Touch() const;

 private:
  int descriptor_;
};

}  // namespace placegraph
