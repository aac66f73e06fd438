#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

bool IsUtf8(std::string_view text);

std::string_view Trim(std::string_view text);

// Equal but for the case of ASCII letters.
inline bool EqualNoCase(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, [&](char x, char y) { return x == y || lower(x) == lower(y); });
}

// Whether `key` is one of the space-separated `words`, ignoring the case of ASCII letters.
bool IsOneOf(std::string_view key, std::string_view words);

std::string ReplaceAll(std::string text, std::string_view from, std::string_view to);

// Nothing unless all of `text` is one integer that fits the type.
template <typename Integer>
std::optional<Integer> ParseInteger(std::string_view text) {
  Integer value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

// The trimmed pieces between separators, without the empty ones. They point into `text`.
std::vector<std::string_view> Split(std::string_view text, char separator);

// Which quotes hide the separators inside them.
enum class Quoting {
  kCsv,     // Double quotes at the start of a field.
  kShell,   // Double quotes anywhere.
  kPython,  // Either kind at the start of an item. Spaces before items and empty items are dropped.
};

// The fields between separators, quotes included. They point into `text`. Field number `max_fields`
// takes the rest of the text.
std::vector<std::string_view> SplitFields(std::string_view text,
                                          std::initializer_list<std::string_view> separators,
                                          Quoting quoting, size_t max_fields = SIZE_MAX);

// `text` without a matching pair of quotes around it.
std::string_view Unquote(std::string_view text);

// The words of a name in lower case and Unicode normal form, joined by single spaces:
// "CoffeeTable", "coffee_table" and " Coffee-table" all give "coffee table". A minus sign stays.
std::string Words(std::string_view name);

// The same for two names that differ only in case, spacing or separators.
std::string SpellingKey(std::string_view name);

// In Unicode's form NFKC: composed, and with "３" as "3".
std::string NormalForm(std::string_view text);

// Only the letters and digits, in lower case and without accents.
std::string BareLetters(std::string_view text);

// SpellingKey without SUN's letter folder: "/l/living_room" and "Living Room" are one scene.
std::string SceneKey(std::string_view name);

// `text` with control characters and broken UTF-8 written as escapes, safe for a terminal.
std::string Printable(std::string_view text);

// The columns that `text` takes on a terminal.
size_t DisplayWidth(std::string_view text);

// With its first letter a capital.
std::string Capitalised(std::string_view text);

// Character by character.
std::string Reversed(std::string_view text);

// "1 scene", "2 scenes".
std::string Plural(size_t count, std::string_view noun);

// "93%", and never "100%" or "0%" for what is not certain.
std::string Percent(double share);

// A scene or sign as people say it: "living room" for "living_room".
std::string Spoken(std::string_view name);

// The same for a scene. A synthesiser would read out the slash in "train_station/platform".
std::string PlaceName(std::string_view scene);

// Whether a file's name has an image extension.
bool IsPictureName(std::string_view name);

}  // namespace placegraph
