#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "graph/base/text.hpp"

// Single values, as people and spreadsheets write them.
namespace placegraph {

// Trim(), and no-break spaces and the NULs that pad fixed-width fields too.
std::string_view StripPadding(std::string_view text);

// The same, and quick for the usual text that has none.
inline std::string_view Strip(std::string_view text) {
  const auto is_plain = [](char c) { return c > ' ' && c < 0x7f; };
  return text.empty() || (is_plain(text.front()) && is_plain(text.back())) ? text
                                                                           : StripPadding(text);
}

// A finite number, with a decimal point or a decimal comma.
std::optional<double> ParseNumber(std::string_view text);

// Seconds, from a number, an ISO 8601 date and time, or hours:minutes:seconds.
std::optional<double> ParseTime(std::string_view text);

// These throw kBadInput, naming the object, for a value that is missing or out of range.
uint32_t Count(std::optional<double> value, std::string_view name);
float Score(std::optional<double> value, std::string_view name);

// The start of a user's text, to show in a message.
std::string Excerpt(std::string_view text);

// A comment, or a Markdown fence that was copied with the text.
bool IsComment(std::string_view line);

}  // namespace placegraph
