#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

bool IsUtf8(std::string_view text);

std::string_view Trim(std::string_view text);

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

// Only the letters and digits, in lower case and without accents.
std::string BareLetters(std::string_view text);

// SpellingKey without SUN's letter folder: "/l/living_room" and "Living Room" are one scene.
std::string SceneKey(std::string_view name);

// `text` with control characters and broken UTF-8 written as escapes, safe for a terminal.
std::string Printable(std::string_view text);

// The columns that `text` takes on a terminal.
size_t DisplayWidth(std::string_view text);

// "1 scene", "2 scenes".
std::string Plural(size_t count, std::string_view noun);

// "93%", and never "100%" or "0%" for what is not certain.
std::string Percent(double share);

// A scene or sign as people say it: "living room" for "living_room".
std::string Spoken(std::string_view name);

// The same for a scene. A synthesiser would read out the slash in "train_station/platform".
std::string PlaceName(std::string_view scene);

// Whether a file's name ends as that of a picture does.
bool IsPictureName(std::string_view name);

}  // namespace placegraph
