#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "graph/base/decode.hpp"
#include "graph/base/fail.hpp"

namespace placegraph {

// Also the limit for a JSON value that is held whole, a YAML message and a table's row.
inline constexpr size_t kMaxLineBytes = size_t{16} << 20;

// Both throw kBadInput, as in "the file is past the limit of 100 rows".
inline void CheckLimit(size_t count, size_t limit, std::string_view what, std::string_view unit) {
  if (count > limit) Fail(kBadInput, "{} is past the limit of {} {}", what, limit, unit);
}
inline void CheckBytes(size_t bytes, size_t limit, std::string_view what) {
  if (bytes > limit) Fail(kBadInput, "{} is past the limit of {} MiB", what, limit >> 20);
}

// A file or standard input as UTF-8 with '\n' line ends, never read further than is asked for.
// A view of its text is valid until more is read.
class Input {
 public:
  // Its text may be read this far past its end, as SIMD parsers do.
  static constexpr size_t kPadding = 64;

  explicit Input(const std::filesystem::path& path, const std::string& encoding = {},
                 std::function<void()> before_wait = {});
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  // What has been read and not yet consumed.
  std::string_view buffered() const { return std::string_view(buffer_).substr(begin_); }

  // Adds to buffered(). False at the end.
  bool ReadMore();

  void Consume(size_t bytes);

  // The line that starts `offset` bytes ahead, without its end. One that is past kMaxLineBytes may
  // come back cut, though still past the limit.
  std::optional<std::string_view> PeekLine(size_t offset = 0);

  // Consumes what PeekLine() gave. Throws kBadInput past kMaxLineBytes.
  void ConsumeLine(std::string_view line);

  std::optional<std::string_view> NextLine();

  // All that is left. Throws kBadInput past `max_bytes`.
  std::string_view Rest(size_t max_bytes);

  // Counted from 1: the line that NextLine() was last asked for, and the one buffered() starts on.
  size_t line() const { return asked_line_; }
  size_t next_line() const { return line_; }

  // On a pipe, `caught_up` is called whenever all that has arrived is used up. It may be empty.
  void OnCaughtUp(std::function<void()> caught_up) { caught_up_ = std::move(caught_up); }

  // Whether more may yet be written to it: true for a pipe, false for a file.
  bool is_live() const { return !file_bytes_; }

 private:
  std::filesystem::path path_;
  TextDecoder decoder_;
  std::function<void()> before_wait_;
  std::function<void()> caught_up_;
  int descriptor_;
  std::optional<size_t> file_bytes_;
  std::string buffer_;
  size_t begin_ = 0;
  size_t line_ = 1;
  size_t asked_line_ = 0;
  bool ended_ = false;
};

}  // namespace placegraph
