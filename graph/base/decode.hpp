#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>

namespace placegraph {

// Turns a file's bytes, a piece at a time, into UTF-8 with '\n' line ends. A byte-order mark names
// the encoding; without one it is `encoding`, as iconv knows it, or else UTF-8, which passes
// unchecked.
class TextDecoder {
 public:
  // Throws kBadOption for an unknown encoding.
  explicit TextDecoder(const std::string& encoding = {}) { Use(encoding); }

  // Empty `bytes` mark the end. Throws kBadInput for bytes that the encoding does not have.
  void Append(std::string_view bytes, std::string& text);

 private:
  void Use(const std::string& encoding);
  void AppendUtf8(std::string_view utf8, std::string& text);

  std::string encoding_;
  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter_{nullptr,
                                                                               iconv_close};
  std::string undecoded_;
  bool started_ = false;
  bool after_return_ = false;
};

std::string DecodeText(std::string_view bytes, const std::string& encoding = {});

}  // namespace placegraph
