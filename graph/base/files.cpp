#include "graph/base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <system_error>

#include "graph/base/fail.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

bool Write(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

// If the group cannot be kept, its permissions are dropped so that no other group gains them.
bool CopyAccess(const struct stat& from, int descriptor) {
  const bool keeps_group = fchown(descriptor, from.st_uid, from.st_gid) == 0 ||
                           fchown(descriptor, geteuid(), from.st_gid) == 0;
  const mode_t mode = from.st_mode & (keeps_group ? ALLPERMS : ALLPERMS & ~S_IRWXG);
  // Some file systems, such as FAT, have no modes.
  return fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

}  // namespace

void FailWithErrno(const fs::path& path) {
  const int code = errno;
  Fail(code == ENOENT ? kNotFound : kSystem, "{}: {}", path.string(),
       std::generic_category().message(code));
}

std::string ReadFile(const fs::path& path, size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) FailWithErrno(path);
  const auto check_size = [&](size_t size) {
    if (size > max_bytes) {
      Fail(kBadInput, "{}: the file is past the limit of {} bytes", path.string(), max_bytes);
    }
  };
  std::string bytes;
  std::error_code no_size;
  if (const auto size = fs::file_size(path, no_size); !no_size) {
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block;
  while (const size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
    check_size(bytes.size() + size);
    bytes.append(block.data(), size);
  }
  if (std::ferror(file.get())) FailWithErrno(path);
  return bytes;
}

std::string ReadStart(const fs::path& path, size_t size) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) FailWithErrno(path);
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
  return bytes;
}

void ForEachBlock(const std::filesystem::path& path,
                  const std::function<void(std::string_view)>& visit) {
  std::ifstream file(path, std::ios::binary);
  std::string block(size_t{1} << 18, 0);
  while (file.read(block.data(), std::ssize(block)).gcount() > 0)
    visit(std::string_view(block).substr(0, file.gcount()));
  if (!file.eof()) FailWithErrno(path);
}

StagedFile::StagedFile(fs::path path, std::string_view bytes) : path_(std::move(path)) {
  struct stat old = {};
  const bool replaces = stat(path_.c_str(), &old) == 0;
  int descriptor = -1;
  // A name that is taken may be the user's own file, or another writer's.
  for (int attempt = 0; descriptor < 0; ++attempt) {
    staged_ = fmt::format("{}.{}{}", path_.string(), attempt, kStagedSuffix);
    descriptor = open(staged_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      replaces ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (descriptor < 0 && errno != EEXIST) FailWithErrno(path_);
  }
  const File file(fdopen(descriptor, "wb"));
  if (file && (!replaces || CopyAccess(old, descriptor)) && Write(file.get(), bytes) &&
      fsync(descriptor) == 0) {
    return;
  }
  const int code = errno;
  unlink(staged_.c_str());
  errno = code;
  FailWithErrno(path_);
}

StagedFile::~StagedFile() {
  if (!staged_.empty()) unlink(staged_.c_str());
}

void StagedFile::Publish() {
  Rename(staged_, path_);
  staged_.clear();
}

void SyncFolder(const fs::path& folder) {
  // A folder that can be written but not read cannot be synced, and some file systems never can.
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  const int code = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  errno = code;
  if (code != 0 && code != EINVAL) FailWithErrno(folder);
}

void Rename(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) FailWithErrno(to);
  SyncFolder(fs::absolute(to).parent_path());
}

void WriteFile(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  if (!fs::exists(status) || fs::is_regular_file(status)) return StagedFile(path, bytes).Publish();
  const File file(std::fopen(path.c_str(), "wb"));
  if (!file || !Write(file.get(), bytes)) FailWithErrno(path);
}

}  // namespace placegraph
