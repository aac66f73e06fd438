#include "graph/names/sign_words.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "graph/base/text.hpp"

namespace placegraph {
namespace embedded {
std::string_view SignWords();
}  // namespace embedded

namespace {

constexpr size_t kLongestPhrase = 6;  // In words.

struct Phrase {
  std::string_view label;
  bool is_head = false;  // It counts in a longer line too.
};

using Phrases = std::map<std::string, Phrase, std::less<>>;

const Phrases& Table() {
  static const Phrases kTable = [] {
    Phrases table;
    for (const std::string_view line : Split(embedded::SignWords(), '\n')) {
      if (line.starts_with('#')) continue;
      const std::vector<std::string_view> sides = Split(line, '=');
      for (const std::string_view phrase : Split(sides[1], '|')) {
        table[BareLetters(phrase)] = {sides[0], phrase.ends_with('*')};
      }
    }
    return table;
  }();
  return kTable;
}

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// From U+3000 to U+DFFF are the scripts that are written without spaces, and Korean.
bool IsEastAsian(char first_byte) { return first_byte >= '\xe3' && first_byte <= '\xed'; }

// "B306", "2.14", "-1" or "101–110", but not "09:28", "20%", "$5", "1st" or "24hrs".
bool IsIdentifier(std::string_view word) {
  const auto is_letter = [](char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); };
  const size_t first = word.find_first_of("0123456789"), last = word.find_last_of("0123456789");
  if (first == std::string_view::npos || word.size() - last > 2 ||
      std::ranges::count_if(word, is_letter) > 3)
    return false;
  if (!IsDigit(word.back()) && !is_letter(word.back())) return false;
  for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with("\u2013") || rest.starts_with("\u2212")) {
      rest.remove_prefix(2);
    } else if (!IsDigit(rest[0]) && !is_letter(rest[0]) &&
               !(std::string_view("-./").find(rest[0]) < 3)) {
      return false;
    }
  }
  return std::ranges::count_if(word.substr(0, first), is_letter) <= 2;
}

// Splits at spaces, and where the script changes, as in "出口EXIT" and "3号". A reader often loses
// the space in "Sortie3" or "3Opéra", and finds some in "101 - 110".
std::vector<std::string> Tokens(std::string_view line) {
  std::vector<std::string> tokens;
  bool joins = false;
  for (const std::string_view word : Split(line, ' ')) {
    const bool is_dash = word == "-" || word == "\u2013";
    if (is_dash && !tokens.empty() && IsDigit(tokens.back().back())) {
      tokens.back() += word;
      joins = true;
      continue;
    }
    if (!(std::exchange(joins, false) && IsDigit(word[0]))) tokens.emplace_back();
    bool was_east_asian = IsEastAsian(word[0]);
    for (size_t at = 0; at < word.size(); ++at) {
      const char c = word[at];
      const bool starts_name = at > 0 && IsDigit(word[at - 1]) && c >= 'A' && c <= 'Z' &&
                               at + 3 < word.size() && word[at + 1] >= 'a' && word[at + 1] <= 'z';
      const bool starts_character = (c & 0xc0) != 0x80;
      const bool ends_word =
          IsDigit(c) && tokens.back().size() > 3 && Table().contains(BareLetters(tokens.back()));
      if (starts_character && (ends_word || starts_name || IsEastAsian(c) != was_east_asian))
        tokens.emplace_back();
      if (starts_character) was_east_asian = IsEastAsian(c);
      tokens.back() += c;
    }
  }
  return tokens;
}

// The longest phrase that starts at the first token, and its count of tokens.
std::pair<const Phrase*, size_t> PhraseAt(std::span<const std::string> tokens) {
  std::pair<const Phrase*, size_t> longest = {nullptr, 1};
  std::string letters;
  for (size_t count = 1; count <= std::min(tokens.size(), kLongestPhrase); ++count) {
    const std::string more = BareLetters(tokens[count - 1]);
    letters += more;
    if (const auto found = Table().find(letters); found != Table().end() && !more.empty())
      longest = {&found->second, count};
  }
  return longest;
}

// The longest head that an East Asian word ends with, as in "中央出口".
const Phrase* PhraseEnding(const std::string& token) {
  const std::string letters = IsEastAsian(token[0]) ? BareLetters(token) : "";
  for (size_t at = 1; at < letters.size(); ++at) {
    const auto found = Table().find(std::string_view(letters).substr(at));
    if (found != Table().end() && (found->second.is_head || found->second.label == "words"))
      return &found->second;
  }
  return nullptr;
}

std::string Joined(const std::vector<std::string>& tokens) {
  return fmt::format("{}", fmt::join(tokens, " "));
}

}  // namespace

Writing Understand(std::string_view line) {
  std::vector<std::string> tokens = Tokens(line), detail;
  const auto is_punctuation = [](const std::string& token) { return BareLetters(token).empty(); };
  while (!tokens.empty() && is_punctuation(tokens.back())) tokens.pop_back();
  Writing writing;
  std::optional<std::string> label = "";
  bool is_headed = false, has_other_words = false;
  std::vector<size_t> identifiers;
  size_t words_before = 0;
  for (size_t at = 0; at < tokens.size();) {
    auto [phrase, count] = PhraseAt(std::span(tokens).subspan(at));
    const bool is_whole = phrase != nullptr;
    if (!phrase) phrase = PhraseEnding(tokens[at]);
    if (phrase && phrase->label == "words") writing.is_denial = true;
    if (phrase && phrase->label != "number" && !is_headed) {
      if (label) label = JointLabel(*label, std::string(phrase->label));
      is_headed = phrase->is_head && !has_other_words;
    } else if (phrase && label) {
      label = JointLabel(*label, phrase->label == "number" ? "" : std::string(phrase->label))
                  .value_or(*label);
    }
    const bool gives_label = is_whole && phrase->label != "number" && label &&
                             JointLabel(*label, std::string(phrase->label));
    if (IsIdentifier(tokens[at])) {
      if (identifiers.empty()) words_before = detail.size();
      identifiers.push_back(at);
    } else if (!phrase && !is_punctuation(tokens[at])) {
      has_other_words = true;
    }
    if (!gives_label)
      detail.insert(detail.end(), tokens.begin() + static_cast<ptrdiff_t>(at),
                    tokens.begin() + static_cast<ptrdiff_t>(at + count));
    at += count;
  }
  if (label && !writing.is_denial && (is_headed || !has_other_words)) writing.label = *label;
  if (writing.label.empty()) detail = tokens;

  // Taken from among other words, an identifier would leave them in the wrong order.
  if (identifiers.size() == 1) {
    const size_t at = identifiers[0];
    if (at == 0 || at + 1 == tokens.size() || !has_other_words ||
        (words_before == 0 && !writing.label.empty())) {
      writing.identifier = tokens[at];
      std::erase(tokens, writing.identifier);
      std::erase(detail, writing.identifier);
    }
  }
  while (!tokens.empty() && is_punctuation(tokens.front())) tokens.erase(tokens.begin());
  writing.words = Joined(tokens);
  writing.detail = Joined(detail);
  return writing;
}

bool PhraseRunsOn(std::string_view line, std::string_view next) {
  std::vector<std::string> tokens = Tokens(line);
  const size_t in_line = tokens.size();
  std::ranges::move(Tokens(next), std::back_inserter(tokens));
  for (size_t at = 0; at < in_line; ++at) {
    if (at + PhraseAt(std::span(tokens).subspan(at)).second > in_line) return true;
  }
  return false;
}

std::optional<std::string> JointLabel(const std::string& a, const std::string& b) {
  if (a.empty() || b.empty() || a == b) return a.empty() ? b : a;
  if (!a.ends_with("toilet") || !b.ends_with("toilet")) return std::nullopt;
  return a == "toilet" ? b : b == "toilet" ? a : "toilet";
}

}  // namespace placegraph
