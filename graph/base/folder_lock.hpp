#pragma once

#include <filesystem>

namespace placegraph {

// Lets the processes that write to one folder take turns. It ends with the object or the process.
class FolderLock {
 public:
  enum Result { kTaken, kHeldByAnother, kUnsupported };  // After the last, errno has the cause.

  // Takes nothing yet. Throws kNotFound or kSystem.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  Result TryLock();
  void Lock();

  // Sets the folder's time of change, which shows those who wait that the holder is at work.
  void Touch() const;

 private:
  int descriptor_;
};

}  // namespace placegraph
