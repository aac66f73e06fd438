#include "ingest/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "graph/fail.hpp"
#include "graph/files.hpp"

namespace placegraph {

Input::Input(const std::filesystem::path& path, std::function<void()> before_wait)
    : path_(path),
      before_wait_(std::move(before_wait)),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) FailWithErrno(path_);
}

Input::~Input() { close(descriptor_); }

bool Input::ReadMore() {
  constexpr size_t kBlock = 1 << 16;
  if (begin_ > 0) std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  if (buffer_.size() < end_ + kBlock + kPadding) buffer_.resize(2 * end_ + kBlock + kPadding);
  pollfd ready = {descriptor_, POLLIN};
  if (before_wait_ && poll(&ready, 1, 0) == 0) before_wait_();
  ssize_t size = 0;
  do {
    size = read(descriptor_, buffer_.data() + end_, kBlock);
  } while (size < 0 && errno == EINTR);
  if (size < 0) FailWithErrno(path_);
  end_ += size;
  return size > 0;
}

std::optional<std::string_view> Input::NextLine() {
  ++line_;
  const auto rest = [&] { return std::string_view(buffer_).substr(begin_, end_ - begin_); };
  size_t size = 0;
  for (size_t searched = 0; (size = rest().find('\n', searched)) == std::string_view::npos;) {
    searched = rest().size();
    if (searched > kMaxLineBytes)
      Fail(kBadInput, "the line is past the limit of {} bytes", kMaxLineBytes);
    if (ReadMore()) continue;
    if (searched == 0) return std::nullopt;
    size = searched;
    break;
  }
  std::string_view line = rest().substr(0, size);
  begin_ = std::min(end_, begin_ + size + 1);
  if (line.starts_with("\ufeff")) line.remove_prefix(3);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace placegraph
