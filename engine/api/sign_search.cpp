#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "graph/base/text.hpp"
#include "graph/names/languages.hpp"
#include "graph/names/sign_name.hpp"
#include "graph/names/sign_words.hpp"
#include "placegraph/speech.hpp"

namespace placegraph {
namespace {

// Points and dashes stay, since 2.14 is not 214.
std::string Identifier(std::string_view word) {
  std::string plain;
  for (const char c : word.substr(0, word.find_last_not_of(",.)") + 1)) {
    if (c == '\xe2') plain += '-';  // Both the en dash and the minus sign start so.
    if (c > '(' && c <= '~') plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return plain;
}

// "b12" is "b" and 12.
std::optional<std::pair<std::string_view, unsigned>> Numbered(std::string_view word) {
  const size_t first = std::min(word.find_first_of("0123456789"), word.size());
  unsigned number = 0;
  const auto [end, error] = std::from_chars(word.data() + first, word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return std::pair(word.substr(0, first), number);
}

bool Covers(std::string_view written, std::string_view wanted, bool are_several) {
  const std::vector<std::string_view> ends = Split(written, '-');
  if (written == wanted || ends.size() != 2) return written == wanted;
  const auto low = Numbered(ends[0]), high = Numbered(ends[1]), number = Numbered(wanted);
  // "2-114" is a room on the second floor, but not after "Rooms".
  return low && high && number && low->first == number->first &&
         (high->first.empty() || high->first == low->first) && low->second <= number->second &&
         number->second <= high->second &&
         (are_several || (low->second >= 10 ? 10 * low->second : 100) > high->second);
}

std::string WithoutFiller(std::string_view find) {
  constexpr std::array kFiller = {"where", "wheres",  "is",      "are", "the",
                                  "an",    "nearest", "closest", "next"};
  std::vector<std::string_view> words = Split(find, ' ');
  while (words.size() > 1 &&
         (words[0] == "a" || std::ranges::count(kFiller, BareLetters(words[0])) > 0))
    words.erase(words.begin());
  return fmt::format("{}", fmt::join(words, " "));
}

bool Serves(std::string_view label, const std::string& wanted) {
  const bool either_is_shared = wanted == "toilet" || label == "toilet";
  return wanted == label || (either_is_shared && JointLabel(wanted, std::string(label)));
}

bool HasMeaning(const Sign& sign, const Writing& wanted) {
  const Writing own = Understand(sign.words);
  // A bare pictogram may be of any kind, as the runner is of an emergency exit.
  if (!wanted.name.empty() && !own.label.empty() && own.name != wanted.name) return false;
  // Whoever seeks the toilets must hear that they are closed, and that they share a line.
  const bool names_several = own.is_denial || !own.label.empty();
  return Serves(sign.label, wanted.label) ||
         (names_several && std::ranges::any_of(own.mentions, [&](std::string_view label) {
            return Serves(label, wanted.label);
          }));
}

}  // namespace

bool IsSignFor(const Sign& sign, std::string_view find) {
  const Writing wanted = Understand(WithoutFiller(find));
  if (const std::string typed = Normalised({.label = std::string(find)}).label; typed == sign.label)
    return IsPictogram(typed);
  if (!wanted.label.empty() && !HasMeaning(sign, wanted)) return false;
  const std::string writing = sign.text + ' ' + sign.words,
                    sought = wanted.identifier + ' ' + wanted.detail;
  const std::vector<std::string_view> written = Split(writing, ' '), words = Split(sought, ' ');
  const bool is_bare_number =
      sign.label == "number" && sign.words.empty() && !wanted.identifier.empty();
  return (!words.empty() || !wanted.label.empty()) &&
         std::ranges::all_of(words, [&](std::string_view word) {
           const std::string letters = BareLetters(word);
           if (word.find_first_of("0123456789") != std::string_view::npos)
             return std::ranges::any_of(written, [&](std::string_view each) {
               return Covers(Identifier(each), Identifier(word),
                             BareLetters(sign.words).ends_with('s'));
             });
           return is_bare_number || std::ranges::any_of(written, [&](std::string_view each) {
                    const std::string own = BareLetters(each);
                    const bool is_unspaced = !letters.empty() && IsEastAsian(letters[0]);
                    return own == letters || own == letters + 's' || own + 's' == letters ||
                           (is_unspaced && own.find(letters) != std::string::npos);
                  });
         });
}

}  // namespace placegraph
