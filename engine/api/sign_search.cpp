#include <algorithm>
#include <charconv>

#include "graph/base/text.hpp"
#include "graph/names/sign_name.hpp"
#include "graph/names/sign_words.hpp"
#include "placegraph/speech.hpp"

namespace placegraph {
namespace {

bool HasDigit(std::string_view word) {
  return word.find_first_of("0123456789") != std::string_view::npos;
}

// Points and dashes stay, since 2.14 is not 214.
std::string Identifier(std::string_view word) {
  std::string plain;
  for (const char c : word.substr(0, word.find_last_not_of(",.)") + 1)) {
    if (c == '\xe2') plain += '-';  // Both the en dash and the minus sign start so.
    if (c > '(') plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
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

bool Covers(std::string_view written, std::string_view wanted) {
  const std::vector<std::string_view> ends = Split(written, '-');
  if (written == wanted || ends.size() != 2) return written == wanted;
  const auto low = Numbered(ends[0]), high = Numbered(ends[1]), number = Numbered(wanted);
  // "2-114" is a room on the second floor.
  return low && high && number && low->first == number->first &&
         (high->first.empty() || high->first == low->first) && low->second <= number->second &&
         number->second <= high->second &&
         (low->second >= 10 ? 10 * low->second : 100) > high->second;
}

}  // namespace

bool IsSignFor(const Sign& sign, std::string_view find) {
  Writing wanted = Understand(find);
  if (const std::string typed = Normalised({.label = std::string(find)}).label; typed == sign.label)
    return IsPictogram(typed);
  if (!wanted.label.empty()) {
    const bool either_is_shared = wanted.label == "toilet" || sign.label == "toilet";
    if (wanted.label != sign.label && !(either_is_shared && JointLabel(wanted.label, sign.label)))
      return false;
  }
  const std::string writing = sign.text + ' ' + sign.words,
                    sought = wanted.identifier + ' ' + wanted.detail;
  const std::vector<std::string_view> written = Split(writing, ' '), words = Split(sought, ' ');
  const bool is_bare_number =
      sign.label == "number" && sign.words.empty() && !wanted.identifier.empty();
  return (!words.empty() || !wanted.label.empty()) &&
         std::ranges::all_of(words, [&](std::string_view word) {
           const std::string letters = BareLetters(word);
           if (HasDigit(word))
             return std::ranges::any_of(written, [&](std::string_view each) {
               return Covers(Identifier(each), Identifier(word));
             });
           return is_bare_number || std::ranges::any_of(written, [&](std::string_view each) {
                    const std::string own = BareLetters(each);
                    const bool is_unspaced =
                        !letters.empty() && letters[0] >= '\xe3' && letters[0] <= '\xed';
                    return own == letters || own == letters + 's' || own + 's' == letters ||
                           (is_unspaced && own.find(letters) != std::string::npos);
                  });
         });
}

}  // namespace placegraph
