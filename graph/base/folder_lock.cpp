#include "graph/base/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "graph/base/files.hpp"

namespace placegraph {

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) FailWithErrno(folder);
}

FolderLock::~FolderLock() { close(descriptor_); }

FolderLock::Result FolderLock::TryLock() {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return kTaken;
  return errno == EWOULDBLOCK ? kHeldByAnother : kUnsupported;
}

void FolderLock::Lock() {
  while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

void FolderLock::Touch() const { futimens(descriptor_, nullptr); }

}  // namespace placegraph
