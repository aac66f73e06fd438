#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace placegraph {

inline constexpr size_t kMaxLineBytes = size_t{16} << 20;

// A file or standard input, read a line at a time and never further than has arrived.
class Input {
 public:
  // A line may be read this far past its end, as SIMD parsers do.
  static constexpr size_t kPadding = 64;

  Input(const std::filesystem::path& path, std::function<void()> before_wait);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  // Without its line end; valid until the next call. Throws kBadInput past kMaxLineBytes.
  std::optional<std::string_view> NextLine();

  // The number of the line last asked for, from 1.
  size_t line() const { return line_; }

 private:
  bool ReadMore();

  std::filesystem::path path_;
  std::function<void()> before_wait_;
  int descriptor_;
  std::string buffer_;
  size_t begin_ = 0;
  size_t end_ = 0;
  size_t line_ = 0;
};

}  // namespace placegraph
