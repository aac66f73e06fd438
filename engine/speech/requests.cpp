#include "engine/speech/requests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/speech/locale.hpp"
#include "graph/base/text.hpp"
#include "graph/names/languages.hpp"
#include "graph/signs/sign_query.hpp"
#include "graph/signs/writing.hpp"
#include "placegraph/speech.hpp"

namespace placegraph {
namespace {

using Phrases = std::set<std::string>;  // By their keys.

// Italian "dov'è" is not English "Dove".
std::string PhraseKey(std::string_view text) {
  const bool has_apostrophe =
      text.find('\'') != std::string_view::npos || text.find("’") != std::string_view::npos;
  return BareLetters(text) + (has_apostrophe ? "'" : "");
}

struct Asking {
  Phrases before, after, articles, nearest, counters;
  std::vector<Phrases> numbers;  // From 1 up.
};

const std::vector<Asking>& WaysOfAsking() {
  static const std::vector<Asking> kAll = [] {
    std::vector<Asking> all;
    for (const std::string& code : Languages()) {
      const auto phrases = [&](std::string_view key) {
        const std::string list = Locale::Of(code).Phrase(key);
        Phrases some;
        for (const std::string_view phrase : Split(list, '|')) some.insert(PhraseKey(phrase));
        return some;
      };
      all.push_back({phrases("request.before"), phrases("request.after"),
                     phrases("request.articles"), phrases("request.nearest"),
                     phrases("request.counters")});
      const std::string numbers = Locale::Of(code).Phrase("request.numbers");
      for (const std::string_view spellings : Split(numbers, '|')) {
        Phrases& number = all.back().numbers.emplace_back();
        for (const std::string_view each : Split(spellings, '/')) number.insert(PhraseKey(each));
      }
    }
    return all;
  }();
  return kAll;
}

// Whether a word can start there. Some scripts have no spaces.
bool IsWordStart(std::string_view text, size_t at) {
  const std::string_view before = text.substr(0, at);
  return before.ends_with(' ') || before.ends_with('\'') || before.ends_with("’") ||
         IsEastAsian(text[at]) || (at >= 3 && IsEastAsian(text[at - 3]));
}

// Cuts the longest of the phrases from one end, if that leaves something.
bool CutPhrase(std::string_view& text, const Phrases& phrases, bool from_start) {
  constexpr size_t kLongestPhrase = 80;
  for (size_t size = std::min(text.size(), kLongestPhrase); size-- > 1;) {
    const size_t at = from_start ? size : text.size() - size;
    const std::string_view head = text.substr(0, at), tail = text.substr(at);
    if (!IsWordStart(text, at) || !phrases.contains(PhraseKey(from_start ? head : tail)) ||
        BareLetters(from_start ? tail : head).empty())
      continue;
    text = Trim(from_start ? tail : head);
    return true;
  }
  return false;
}

// Cuts a number, in digits or in words, from one end. Empty if there is none.
std::string CutNumber(std::string_view& text, const Asking& asking, bool from_start) {
  constexpr std::string_view kDigits = "0123456789";
  const size_t at = from_start ? std::min(text.find_first_not_of(kDigits), text.size())
                               : text.find_last_not_of(kDigits) + 1;
  const std::string_view head = text.substr(0, at), tail = text.substr(at);
  if (!head.empty() && !tail.empty() && IsWordStart(text, at)) {
    text = Trim(from_start ? tail : head);
    return std::string(from_start ? head : tail);
  }
  // The longest first, since in Chinese twelve ends with two.
  for (size_t number = asking.numbers.size(); number > 0; --number) {
    if (CutPhrase(text, asking.numbers[number - 1], from_start)) return std::to_string(number);
  }
  return "";
}

// "platform number two" is "platform 2", and "2号站台" is "站台 2". A name such as "Studio One"
// stays.
std::string WithPlainNumber(std::string request) {
  const std::string normal = NormalForm(PlainDigits(request));
  const auto is_numbered = [](std::string_view kind) {
    const std::vector<SignMeaning::Term> terms = ToTerms(kind, /*is_written=*/false);
    const Writing writing = ParseWriting(kind);
    return !HasDigit(kind) && !terms.empty() &&
           (writing.label.empty() ? !terms.back().destination.empty() : writing.detail.empty());
  };
  for (const Asking& asking : WaysOfAsking()) {
    for (const bool from_start : {false, true}) {
      std::string_view kind = Trim(normal);
      const std::string number = CutNumber(kind, asking, from_start);
      if (number.empty() || (from_start && !IsEastAsian(kind[0]))) continue;
      // Digits are of any language, so the counter may be too.
      for (const Asking& other : WaysOfAsking()) {
        std::string_view bare = kind;
        if (CutPhrase(bare, other.counters, from_start) && is_numbered(bare)) kind = bare;
      }
      if (is_numbered(kind)) return fmt::format("{} {}", kind, number);
    }
  }
  return request;
}

std::string WithoutQuestion(std::string_view request) {
  const std::string_view whole = Trim(request);
  if (std::ranges::none_of(whole, [](char c) { return c == ' ' || IsEastAsian(c); }))
    return std::string(request);
  std::string_view shortest = whole;
  bool is_nearest = false;
  for (const Asking& asking : WaysOfAsking()) {
    std::string_view rest = whole;
    // "La Défense" keeps its article, unless that belongs to a question.
    if (CutPhrase(rest, asking.before, true)) CutPhrase(rest, asking.articles, true);
    while (CutPhrase(rest, asking.after, false)) continue;
    const bool has_nearest =
        CutPhrase(rest, asking.nearest, true) || CutPhrase(rest, asking.nearest, false);
    if (rest.size() < shortest.size()) shortest = rest, is_nearest = has_nearest;
  }
  if (shortest.size() == whole.size()) return std::string(request);
  for (const std::string_view stop : {"?", "？", ".", "。", ",", "!"}) {
    if (shortest.ends_with(stop))
      shortest = Trim(shortest.substr(0, shortest.size() - stop.size()));
  }
  return (is_nearest ? "nearest " : "") + std::string(shortest);
}

}  // namespace

std::string Requested(std::string_view request) {
  return WithPlainNumber(WithoutQuestion(request));
}

std::vector<std::string> ScenesCalled(std::string_view name) {
  static const std::multimap<std::string, std::string> kScenes = [] {
    constexpr std::string_view kPrefix = "scene.";
    std::multimap<std::string, std::string> scenes;
    for (const std::string& code : Languages()) {
      for (const auto& [key, text] : Locale::Of(code).entries()) {
        if (key.starts_with(kPrefix)) scenes.emplace(BareLetters(text), key.substr(kPrefix.size()));
      }
    }
    return scenes;
  }();
  std::vector<std::string> found;
  for (auto [entry, end] = kScenes.equal_range(BareLetters(name)); entry != end; ++entry)
    found.push_back(entry->second);
  return found;
}

}  // namespace placegraph
