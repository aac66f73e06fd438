#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace placegraph {

// Throws kNotFound or kSystem with `path` and errno's text.
[[noreturn]] void FailWithErrno(const std::filesystem::path& path);

// Throws kBadInput for a file of more than `max_bytes`.
std::string ReadFile(const std::filesystem::path& path, size_t max_bytes = size_t{1} << 30);

// The first `size` bytes, or fewer.
std::string ReadStart(const std::filesystem::path& path, size_t size);

// For a file that is too large to hold.
void ForEachBlock(const std::filesystem::path& path,
                  const std::function<void(std::string_view)>& visit);

inline constexpr std::string_view kStagedSuffix = ".staged";

// A temporary file, written and synced next to `path`, with the mode and owner of any file there.
// It replaces `path` atomically on Publish(), and vanishes otherwise.
class StagedFile {
 public:
  StagedFile(std::filesystem::path path, std::string_view bytes);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void Publish();

 private:
  std::filesystem::path path_;
  std::filesystem::path staged_;
};

// Makes a folder's entries survive a power cut.
void SyncFolder(const std::filesystem::path& folder);

// Renames, and syncs the folder.
void Rename(const std::filesystem::path& from, const std::filesystem::path& to);

// Writes whole or not at all. A device or pipe, such as /dev/stdout, is written directly.
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace placegraph
