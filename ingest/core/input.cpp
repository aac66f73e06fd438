#include "ingest/core/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "graph/base/files.hpp"

namespace placegraph {

Input::Input(const std::filesystem::path& path, const std::string& encoding,
             std::function<void()> before_wait)
    : path_(path),
      decoder_(encoding),
      before_wait_(std::move(before_wait)),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) FailWithErrno(path_);
  struct stat status = {};
  if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) file_bytes_ = status.st_size;
}

Input::~Input() { close(descriptor_); }

bool Input::ReadMore() {
  if (caught_up_ && is_live()) caught_up_();
  buffer_.erase(0, std::exchange(begin_, 0));
  const size_t before = buffer_.size();
  while (!ended_ && buffer_.size() == before) {
    pollfd ready = {descriptor_, POLLIN};
    if (before_wait_ && is_live() && poll(&ready, 1, 0) == 0) before_wait_();
    char block[1 << 16];
    const ssize_t size = read(descriptor_, block, sizeof block);
    if (size < 0 && errno == EINTR) continue;
    if (size < 0) FailWithErrno(path_);
    ended_ = size == 0;
    decoder_.Append({block, static_cast<size_t>(size)}, buffer_);
  }
  // Growing and shrinking leaves the padding both allocated and initialised.
  buffer_.append(kPadding, '\0').resize(buffer_.size() - kPadding);
  return buffer_.size() > before;
}

void Input::Consume(size_t bytes) {
  const std::string_view text = buffered().substr(0, bytes);
  for (size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at) ++line_;
  begin_ += text.size();
}

std::optional<std::string_view> Input::PeekLine(size_t offset) {
  for (size_t searched = offset;;) {
    const size_t end = buffered().find('\n', searched);
    if (end != std::string_view::npos) return buffered().substr(offset, end - offset);
    searched = std::max(searched, buffered().size());
    if (searched - offset > kMaxLineBytes || !ReadMore()) break;
  }
  if (offset >= buffered().size()) return std::nullopt;
  return buffered().substr(offset);
}

void Input::ConsumeLine(std::string_view line) {
  CheckBytes(line.size(), kMaxLineBytes, "the line");
  begin_ = std::min(buffer_.size(), begin_ + line.size() + 1);
  ++line_;
}

std::optional<std::string_view> Input::NextLine() {
  asked_line_ = line_;
  auto line = PeekLine();
  if (!line) return std::nullopt;
  ConsumeLine(*line);
  // Files that were joined with `cat` have byte-order marks in the middle.
  if (line->starts_with("\ufeff")) line->remove_prefix(3);
  return line;
}

std::string_view Input::Rest(size_t max_bytes) {
  do {
    CheckBytes(std::max(buffered().size(), file_bytes_.value_or(0)), max_bytes,
               "a file of this format is held whole, and this one");
  } while (ReadMore());
  return buffered();
}

}  // namespace placegraph
