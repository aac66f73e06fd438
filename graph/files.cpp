#include "graph/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "graph/fail.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

bool Write(const fs::path& path, std::string_view bytes, bool sync) {
  const File file(std::fopen(path.c_str(), "wb"));
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0 && (!sync || fsync(fileno(file.get())) == 0);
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

StagedFile::StagedFile(fs::path path, std::string_view bytes)
    : path_(std::move(path)), staged_(path_.string() + ".staged") {
  if (Write(staged_, bytes, /*sync=*/true)) return;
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

void Rename(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) FailWithErrno(to);
  const int folder = open(fs::absolute(to).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

void WriteFile(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  if (!fs::exists(status) || fs::is_regular_file(status)) {
    StagedFile(path, bytes).Publish();
  } else if (!Write(path, bytes, /*sync=*/false)) {
    FailWithErrno(path);
  }
}

}  // namespace placegraph
