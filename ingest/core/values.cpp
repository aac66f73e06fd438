#include "ingest/core/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>

#include "graph/base/fail.hpp"
#include "graph/scenes/limits.hpp"

namespace placegraph {

std::string_view StripPadding(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    text = Trim(text);
    if (text.ends_with('\0')) text.remove_suffix(1);
    if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
  }
  return text;
}

std::optional<double> ParseNumber(std::string_view text) {
  text = Strip(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  char digits[64];
  if (text.size() > sizeof digits) return std::nullopt;
  const char* const end = std::ranges::replace_copy(text, digits, ',', '.').out;
  double value = 0;
  const auto [stop, error] = std::from_chars(digits, end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<double> ParseTime(std::string_view text) {
  if (const auto seconds = ParseNumber(text)) return seconds;
  const std::string terminated(Strip(text));
  for (const char* layout : {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S", "%H:%M:%S"}) {
    std::tm fields = {.tm_mday = 1, .tm_year = 70};
    const char* stop = strptime(terminated.c_str(), layout, &fields);
    if (!stop) continue;
    const std::string_view rest = stop;
    const size_t digits = std::min(rest.find_first_not_of(".,0123456789"), rest.size());
    std::tm zone = {};
    if (digits < rest.size()) {
      stop = strptime(stop + digits, "%z", &zone);
      if (!stop || *stop) return std::nullopt;
    }
    return static_cast<double>(timegm(&fields) - zone.tm_gmtoff) +
           ParseNumber(rest.substr(0, digits)).value_or(0);
  }
  return std::nullopt;
}

uint32_t Count(std::optional<double> value, std::string_view name) {
  if (!value || *value < 0 || *value > kMaxCount || *value != std::floor(*value)) {
    Fail(kBadInput, "the count of \"{}\" must be a whole number from 0 to {}", Excerpt(name),
         kMaxCount);
  }
  return static_cast<uint32_t>(*value);
}

float Score(std::optional<double> value, std::string_view name) {
  if (!value) Fail(kBadInput, "the score of \"{}\" is not a number", Excerpt(name));
  if (*value < 0 || *value > 1) {
    Fail(kBadInput, "the score of \"{}\" is {}; it must be from 0 to 1", Excerpt(name), *value);
  }
  return static_cast<float>(*value);
}

std::string Excerpt(std::string_view text) {
  size_t size = 60;
  if (text.size() <= size) return Printable(text);
  while (size > 0 && (text[size] & 0xc0) == 0x80) --size;
  return Printable(text.substr(0, size)) + "...";
}

bool IsComment(std::string_view line) {
  line = Trim(line);
  return line.starts_with('#') || line.starts_with("//") || line.starts_with("```");
}

}  // namespace placegraph
