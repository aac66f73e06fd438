#pragma once

#include <cstdint>
#include <string_view>

#include "graph/names/phrase.hpp"

namespace placegraph {

// By a character's first byte. From U+3000 to U+DFFF are Chinese, Japanese and Korean.
constexpr bool IsEastAsian(char first_byte) { return first_byte >= '\xe3' && first_byte <= '\xed'; }

enum class Language : uint8_t {
  kSpanish,
  kPortuguese,
  kFrench,
  kItalian,
  kGerman,
  kChinese,
  kJapanese,
  kKorean,
};
inline constexpr size_t kLanguages = 8;

// The English names of the objects in a name or a phrase. Tables are loaded on first use. Threads
// may call this at once.
PhraseReading Translate(std::string_view name, Language language);

// An object's usual name in the language of that code. Empty if the tables have none.
std::string_view ForeignName(std::string_view english, std::string_view code);

// Whether the tables translate this English name.
bool IsTranslated(std::string_view english);

}  // namespace placegraph
