#include "graph/base/text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <cstdlib>
#include <cstring>
#include <memory>

namespace placegraph {
namespace {

bool IsAscii(std::string_view text) {
  uint64_t bits = 0;
  if (text.size() < sizeof bits)
    return std::ranges::all_of(text, [](uint8_t c) { return c < 128; });
  // The last word overlaps the one before it.
  std::memcpy(&bits, text.data() + text.size() - sizeof bits, sizeof bits);
  for (uint64_t word = 0; text.size() > sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  return (bits & 0x8080808080808080) == 0;
}

bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool IsLower(char c) { return c >= 'a' && c <= 'z'; }
bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

const utf8proc_uint8_t* Bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Calls visit(code point, its bytes), with a negative code point for a byte that is not UTF-8.
template <typename Visit>
void ForEachCodePoint(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto size =
        std::max<utf8proc_ssize_t>(1, utf8proc_iterate(Bytes(text), std::ssize(text), &code));
    visit(code, text.substr(0, size));
    text.remove_prefix(size);
  }
}

std::string FoldUnicode(const std::string& text, int more_options = UTF8PROC_CASEFOLD) {
  constexpr int kOptions = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
  utf8proc_uint8_t* folded = nullptr;
  const auto size = utf8proc_map(Bytes(text), std::ssize(text), &folded,
                                 static_cast<utf8proc_option_t>(kOptions | more_options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(folded, &std::free);
  return size < 0 ? text : std::string(reinterpret_cast<char*>(folded), size);
}

// The first separator outside quotes, as a view into `text`, or an empty view.
std::string_view FindSeparator(std::string_view text,
                               std::initializer_list<std::string_view> separators,
                               Quoting quoting) {
  for (size_t at = 0; at < text.size(); ++at) {
    const bool is_quote = text[at] == '"' || (text[at] == '\'' && quoting == Quoting::kPython);
    if (is_quote && (at == 0 || quoting == Quoting::kShell)) {
      const size_t close = text.find(text[at], at + 1);
      if (close == std::string_view::npos && quoting != Quoting::kPython) break;
      if (close != std::string_view::npos) at = close;
    }
    for (const std::string_view mark : separators) {
      if (text[at] == mark[0] && text.substr(at).starts_with(mark)) return {&text[at], mark.size()};
    }
  }
  return {};
}

}  // namespace

bool IsUtf8(std::string_view text) {
  if (IsAscii(text)) return true;
  bool valid = true;
  ForEachCodePoint(text, [&](int code, std::string_view) { valid = valid && code >= 0; });
  return valid;
}

std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

bool IsOneOf(std::string_view key, std::string_view words) {
  while (!words.empty()) {
    const size_t end = std::min(words.find(' '), words.size());
    if (EqualNoCase(key, words.substr(0, end))) return true;
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return false;
}

std::string ReplaceAll(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const size_t end = std::min(text.find(separator), text.size());
    if (const auto piece = Trim(text.substr(0, end)); !piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::vector<std::string_view> SplitFields(std::string_view text,
                                          std::initializer_list<std::string_view> separators,
                                          Quoting quoting, size_t max_fields) {
  std::vector<std::string_view> fields;
  while (true) {
    if (quoting == Quoting::kPython) text = Trim(text);
    const auto mark =
        fields.size() + 1 < max_fields ? FindSeparator(text, separators, quoting) : "";
    const size_t size = mark.empty() ? text.size() : mark.data() - text.data();
    if (size > 0 || quoting != Quoting::kPython) fields.push_back(text.substr(0, size));
    if (mark.empty()) return fields;
    text.remove_prefix(size + mark.size());
  }
}

std::string_view Unquote(std::string_view text) {
  const bool is_quoted =
      text.size() > 1 && text[0] == text.back() && (text[0] == '"' || text[0] == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::string Words(std::string_view name) {
  std::string lower;
  lower.reserve(name.size() + 2);
  for (size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && IsUpper(name[i]) && IsLower(name[i - 1])) lower += ' ';
    lower += IsUpper(name[i]) ? static_cast<char>(name[i] - 'A' + 'a') : name[i];
  }
  if (!IsAscii(lower))
    lower = ReplaceAll(ReplaceAll(FoldUnicode(lower), "\u2212", "-"), "\u2013", "-");

  size_t size = 0;
  char before = ' ';
  for (size_t i = 0; i < lower.size(); ++i) {
    const char c = lower[i];
    // Level -1 is not level 1, though "level-1" is.
    const bool is_minus = c == '-' && IsDigit(lower[i + 1]) && !IsLower(before) && !IsDigit(before);
    const bool separates = IsSpace(c) || c == '_' || (c == '-' && !is_minus);
    before = c;
    if (!separates) {
      lower[size++] = c;
    } else if (size > 0 && lower[size - 1] != ' ') {
      lower[size++] = ' ';
    }
  }
  lower.resize(size > 0 && lower[size - 1] == ' ' ? size - 1 : size);
  return lower;
}

std::string NormalForm(std::string_view text) {
  return IsAscii(text) ? std::string(text) : FoldUnicode(std::string(text), 0);
}

std::string BareLetters(std::string_view text) {
  if (std::ranges::all_of(text, IsLower)) return std::string(text);
  std::string letters;
  ForEachCodePoint(FoldUnicode(std::string(text), UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK),
                   [&](int code, std::string_view bytes) {
                     const char kind = code < 0 ? ' ' : *utf8proc_category_string(code);
                     if (kind == 'L' || kind == 'N') letters += bytes;
                   });
  return letters;
}

std::string SpellingKey(std::string_view name) {
  std::string key = Words(name);
  size_t size = 0;
  for (size_t i = 0; i < key.size(); ++i) {
    // Room 1-12 is not room 11-2.
    const bool needed =
        key[i] != ' ' || (size > 0 && IsDigit(key[size - 1]) && IsDigit(key[i + 1]));
    if (needed && key[i] != '\'') key[size++] = key[i];
  }
  key.resize(size);
  return key;
}

std::string SceneKey(std::string_view name) {
  std::string key = SpellingKey(name);
  // "/k/kitchen" and "k/kitchen", but not "b/corridor", which may be a corridor in wing B.
  const size_t letter = key.starts_with('/') ? 1 : 0;
  if (key.size() > letter + 2 && IsLower(key[letter]) && key[letter + 1] == '/' &&
      key[letter + 2] == key[letter]) {
    key.erase(0, letter + 2);
  }
  // "garage/indoor" is also written "garage_indoor" and "garage (indoor)".
  for (size_t i = key.size(); i-- > 0;) {
    const bool between_digits =
        i > 0 && i + 1 < key.size() && IsDigit(key[i - 1]) && IsDigit(key[i + 1]);
    if (!between_digits && (key[i] == '/' || key[i] == '(' || key[i] == ')')) key.erase(i, 1);
  }
  return key;
}

std::string Printable(std::string_view text) {
  std::string shown;
  ForEachCodePoint(text, [&](int code, std::string_view bytes) {
    const bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    if (code == '\n') {
      shown += "\\n";
    } else if (code < 0x20 || code == 0x7f) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    } else if (reorders || (code >= 0x80 && code < 0xa0)) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += bytes;
    }
  });
  return shown;
}

size_t DisplayWidth(std::string_view text) {
  size_t width = 0;
  ForEachCodePoint(
      text, [&](int code, std::string_view) { width += code < 0 ? 1 : utf8proc_charwidth(code); });
  return width;
}

std::string Capitalised(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(Bytes(text), std::ssize(text), &code);
  if (size <= 0) return std::string(text);
  std::array<utf8proc_uint8_t, 4> capital = {};
  const auto length = utf8proc_encode_char(utf8proc_totitle(code), capital.data());
  return std::string(capital.begin(), capital.begin() + length).append(text.substr(size));
}

std::string Reversed(std::string_view text) {
  std::string reversed;
  ForEachCodePoint(text, [&](int, std::string_view bytes) { reversed.insert(0, bytes); });
  return reversed;
}

std::string Plural(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string Percent(double share) {
  if (share > 0 && share < 0.005) return "<1%";
  return fmt::format("{:.0f}%", share < 1 ? std::min(99.0, 100 * share) : 100 * share);
}

std::string PlaceName(std::string_view scene) {
  if (scene.ends_with("/indoor")) scene.remove_suffix(std::string_view("/indoor").size());
  return ReplaceAll(Spoken(scene), "/", " ");
}

bool IsPictureName(std::string_view name) {
  constexpr std::string_view kExtensions =
      "bmp gif heic jpeg jpg pbm pgm png pnm ppm tif tiff webp";
  const size_t dot = name.rfind('.');
  return dot != std::string_view::npos && IsOneOf(Words(name.substr(dot + 1)), kExtensions);
}

std::string Spoken(std::string_view name) { return ReplaceAll(std::string(name), "_", " "); }

}  // namespace placegraph
