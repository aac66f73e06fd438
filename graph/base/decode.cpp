#include "graph/base/decode.hpp"

#include <cerrno>
#include <cstdint>
#include <utility>

#include "graph/base/fail.hpp"

namespace placegraph {

void TextDecoder::Use(const std::string& encoding) {
  converter_.reset();
  encoding_ = encoding;
  if (encoding.empty()) return;
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(opened) == -1) {
    Fail(kBadOption, "unknown encoding \"{}\"; `iconv -l` lists them", encoding);
  }
  converter_.reset(opened);
}

void TextDecoder::Append(std::string_view bytes, std::string& text) {
  if (started_ && !converter_) return AppendUtf8(bytes, text);
  undecoded_ += bytes;
  if (!started_) {
    constexpr std::string_view kUtf8Mark = "\ufeff";
    const bool may_become_mark = undecoded_.size() < kUtf8Mark.size() && undecoded_[0] & 0x80;
    if (may_become_mark && !bytes.empty()) return;
    started_ = true;
    if (undecoded_.starts_with(kUtf8Mark)) {
      undecoded_.erase(0, kUtf8Mark.size());
      Use({});
    } else if (undecoded_.starts_with("\xff\xfe") || undecoded_.starts_with("\xfe\xff")) {
      Use("UTF-16");
    }
    if (!converter_) return AppendUtf8(std::exchange(undecoded_, {}), text);
  }
  char* in = undecoded_.data();
  size_t in_left = undecoded_.size();
  for (int error = E2BIG; error == E2BIG && in_left > 0;) {
    char piece[1 << 14];
    char* out = piece;
    size_t out_left = sizeof piece;
    error = iconv(converter_.get(), &in, &in_left, &out, &out_left) == static_cast<size_t>(-1)
                ? errno
                : 0;
    AppendUtf8({piece, out}, text);
    if (error == EILSEQ || (error == EINVAL && bytes.empty())) {
      Fail(kBadInput, "the text is not valid {}", encoding_);
    }
  }
  undecoded_.erase(0, undecoded_.size() - in_left);
}

void TextDecoder::AppendUtf8(std::string_view utf8, std::string& text) {
  while (!utf8.empty()) {
    if (std::exchange(after_return_, false) && utf8.front() == '\n') utf8.remove_prefix(1);
    const size_t end = utf8.find('\r');
    text += utf8.substr(0, end);
    if (end == std::string_view::npos) return;
    text += '\n';
    after_return_ = true;
    utf8.remove_prefix(end + 1);
  }
}

std::string DecodeText(std::string_view bytes, const std::string& encoding) {
  TextDecoder decoder(encoding);
  std::string text;
  decoder.Append(bytes, text);
  decoder.Append({}, text);
  return text;
}

}  // namespace placegraph
