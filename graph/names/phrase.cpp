#include "graph/names/phrase.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"

namespace placegraph {
namespace {

constexpr size_t kMaxWords = 32, kLongestName = 5;

using WordTable = NameMap<std::vector<std::string_view>>;

// For each word, the heads of the rules that list it.
WordTable Invert(std::string_view rules) {
  WordTable table;
  for (const Rule& rule : ParseRules(rules)) {
    for (const std::string_view word : rule.items) table[std::string(word)].push_back(rule.head);
  }
  return table;
}

bool HasRole(std::string_view word, std::string_view role) {
  static const WordTable kRoles = Invert(embedded::Vocabulary("phrase_words.txt"));
  const auto* roles = Find(kRoles, word);
  return roles && std::ranges::count(*roles, role) > 0;
}

std::string_view FieldOf(std::string_view word) {
  static const WordTable kFields = Invert(embedded::Vocabulary("fields.txt"));
  if (word.ends_with("'s")) word.remove_suffix(2);
  const auto* fields = Find(kFields, word);
  if (!fields && word.ends_with('s')) fields = Find(kFields, word.substr(0, word.size() - 1));
  return fields ? fields->front() : "";
}

bool IsNumber(std::string_view word) { return word[0] >= '0' && word[0] <= '9'; }
bool IsParticiple(std::string_view word) { return word.size() > 4 && word.ends_with("ed"); }
bool IsPlain(std::string_view word) {
  return HasRole(word, "plain") || HasRole(word, "article") || IsNumber(word) || IsParticiple(word);
}
bool IsSeparator(std::string_view word) {
  return HasRole(word, "link") || HasRole(word, "purpose") || HasRole(word, "lack");
}

std::string PhraseText(std::string_view phrase) {
  std::string text = ReplaceAll(Words(phrase), "’", "'");
  std::ranges::replace_if(
      text, [](char c) { return std::string_view(",.;:!?\"").find(c) != std::string_view::npos; },
      ' ');
  std::vector<std::string_view> words = Split(text, ' ');
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if (HasRole(words[i], "zero") && words[i + 1].ends_with('s') &&
        (i == 0 || IsSeparator(words[i - 1])) && phrase.find(':') == std::string_view::npos)
      words[i] = "no";
  }
  return ReplaceAll(fmt::to_string(fmt::join(words, " ")), "no more than ", "");
}

// "toilet and shower are missing", "bed: none", "the bed is not there".
bool DeniesAllAtItsEnd(std::span<const std::string_view> words) {
  while (!words.empty() && HasRole(words.back(), "bridge")) words = words.first(words.size() - 1);
  if (words.empty() || !HasRole(words.back(), "lack")) return false;
  return std::ranges::none_of(words.first(words.size() - 1), [](std::string_view word) {
    return IsSeparator(word) && !HasRole(word, "joint") && !HasRole(word, "bridge");
  });
}

// Follows, word by word, whether what is named is said not to be there.
class Absence {
 public:
  void Begin() { state_ = kAwaited; }
  void End() { state_ = kNone; }
  bool holds() const { return state_ != kNone; }
  bool is_awaiting() const { return state_ == kAwaited; }

  void Take(std::string_view word) {
    const bool follows_and = std::exchange(follows_and_, word == "and" || word == "&");
    if (HasRole(word, "lack")) return Begin();
    if (!holds() || (state_ == kAwaited && HasRole(word, "bridge"))) return;
    if (HasRole(word, "joint")) return Begin();
    if (IsSeparator(word) || (follows_and && (HasRole(word, "article") || IsNumber(word))))
      return End();
    if (!IsPlain(word)) state_ = kNamed;
  }

 private:
  enum { kNone, kAwaited, kNamed } state_ = kNone;
  bool follows_and_ = false;
};

// A word, or several that are one name.
struct Term {
  std::string text;
  NameStatus status = NameStatus::kUnknown;
  size_t words = 1;

  bool is_known() const { return status != NameStatus::kUnknown; }
};

// From the end, since that is where a name's noun is.
std::vector<Term> Terms(std::span<const std::string_view> words, const NameLookup& look_up) {
  std::vector<Term> terms;
  while (!words.empty()) {
    Term term = {std::string(words.back())};
    for (size_t count = std::min(kLongestName, words.size()); count > 0; --count) {
      if (count == 1 && IsSeparator(words.back())) break;
      std::string text = fmt::format("{}", fmt::join(words.last(count), " "));
      // "chests of drawers".
      if (const size_t plural = text.find("s of ");
          plural != std::string::npos && look_up(text) == NameStatus::kUnknown)
        text.erase(plural, 1);
      if (const NameStatus status = look_up(text); status != NameStatus::kUnknown) {
        term = {text, status, count};
        break;
      }
    }
    words = words.first(words.size() - term.words);
    terms.push_back(std::move(term));
  }
  std::ranges::reverse(terms);
  return terms;
}

// Reads the terms between two links. Returns how many words it did not understand.
size_t ReadPart(std::span<const Term> part, bool is_in_view, std::vector<Mention>& mentions) {
  // "a pot simmering", "towels folded neatly", "gate 12".
  const auto trails = [](const Term& term) {
    return !term.is_known() &&
           (IsPlain(term.text) || term.text.ends_with("ing") || term.text.ends_with("ly"));
  };
  while (!part.empty() && trails(part.back())) part = part.first(part.size() - 1);
  if (part.empty()) return 0;
  const Term& head = part.back();
  const std::span<const Term> before = part.first(part.size() - 1);
  if (std::ranges::any_of(before,
                          [](const Term& term) { return HasRole(term.text, "imitation"); })) {
    mentions.push_back({"toy", is_in_view});
    return 0;
  }
  std::vector<Mention> hints;
  size_t unknown = 0;
  bool is_modified = false;
  for (const Term& term : part) {
    if (&term == &head ? term.is_known() : IsPlain(term.text)) continue;
    is_modified = true;
    const std::string_view field = FieldOf(term.text);
    if (term.status == NameStatus::kKnown) hints.push_back({term.text});
    if (!field.empty()) hints.push_back({std::string(field)});
    if (!term.is_known() && field.empty()) ++unknown;
  }
  if (head.status == NameStatus::kKnown || (head.is_known() && !is_modified))
    mentions.push_back({head.text, is_in_view && !is_modified});
  mentions.insert(mentions.end(), hints.begin(), hints.end());
  return unknown;
}

}  // namespace

PhraseReading ReadPhrase(std::string_view phrase, const NameLookup& look_up) {
  // A note in brackets only gives the sense, and names no object.
  const size_t note = phrase.find('(');
  std::string text = PhraseText(phrase.substr(0, note));
  // The prompt of an open-vocabulary detector.
  for (const std::string_view prompt : {"a photo of ", "an image of "}) {
    if (text.starts_with(prompt)) text.erase(0, prompt.size());
  }
  const std::vector<std::string_view> words = Split(text, ' ');
  if (words.empty() || words.size() > kMaxWords) return {};
  if (DeniesAllAtItsEnd(words)) return {{}, 1, true, true};
  const std::vector<Term> terms = Terms(words, look_up);

  PhraseReading reading;
  size_t unknown = 0;
  Absence absence;
  const auto is_small = [](const Term& term) {
    return HasRole(term.text, "article") || HasRole(term.text, "bridge");
  };
  bool is_all_small = true;
  bool is_in_view = note == std::string_view::npos;
  for (auto first = terms.begin(); first != terms.end();) {
    const auto link =
        std::find_if(first, terms.end(), [](const Term& term) { return IsSeparator(term.text); });
    const std::string_view linking = link == terms.end() ? std::string_view() : link->text;
    const auto is_of = [&](std::string_view role) {
      return linking == "of" && link != first && HasRole(link[-1].text, role);
    };
    // Only a part's first word can end a denial.
    if (first != link) absence.Take(first->text);
    std::vector<Mention> denied;
    if (!is_of("quantity") && !std::all_of(first, link, is_small))
      unknown += ReadPart({first, link}, is_in_view, absence.holds() ? denied : reading.mentions);
    is_all_small = is_all_small && (absence.holds() || std::all_of(first, link, is_small));
    if (link == terms.end()) break;
    for (const Term& term : std::span(first, link + 1).subspan(first == link ? 0 : 1))
      absence.Take(term.text);
    if (is_of("depiction")) absence.Begin();
    reading.has_denial = reading.has_denial || HasRole(linking, "lack");
    is_in_view = is_in_view && !HasRole(linking, "purpose");
    first = link + 1;
  }
  reading.names_nothing = is_all_small && reading.mentions.empty();
  if (!reading.mentions.empty() || reading.names_nothing)
    reading.coverage = 1 - static_cast<float>(unknown) / static_cast<float>(words.size());
  // A small word may be another language's thing, as "four" is.
  constexpr float kSmallWordsCoverage = 0.95F;
  if (reading.names_nothing && !reading.has_denial) reading.coverage = kSmallWordsCoverage;
  return reading;
}

std::vector<Mention> FieldsOfModifiers(std::string_view name) {
  const std::string words = Words(name);
  std::vector<Mention> fields;
  for (const std::string_view word : Split(words, ' ')) {
    if (!words.ends_with(word) && !FieldOf(word).empty())
      fields.push_back({std::string(FieldOf(word))});
  }
  return fields;
}

bool IsDenial(std::string_view word) { return HasRole(word, "lack") || HasRole(word, "zero"); }

bool IsBridge(std::string_view word) { return HasRole(word, "bridge"); }

size_t DenialLength(std::span<const Piece> pieces) {
  constexpr size_t kLongestDenial = 12;
  pieces = pieces.first(std::min(pieces.size(), kLongestDenial));
  std::vector<std::string> texts;
  for (const Piece& piece : pieces)
    texts.push_back(piece.is_thing                                 ? "thing"
                    : texts.empty() && IsDenial(Words(piece.text)) ? "no"
                                                                   : PhraseText(piece.text));
  // "toilet missing" has its thing already, but "sink without" has not.
  if (const auto words = Split(texts[0], ' '); words.size() > 1 && HasRole(words.back(), "state") &&
                                               !HasRole(words[0], "bridge") && !IsDenial(words[0]))
    return 1;
  const auto is_closed_by_or = [&](size_t first) {
    for (const std::string& text : std::span(texts).subspan(first)) {
      const std::vector<std::string_view> words = Split(text, ' ');
      const auto link = std::ranges::find_if(words, IsSeparator);
      if (link != words.end()) return HasRole(*link, "alternative");
    }
    return false;
  };
  Absence absence;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const std::vector<std::string_view> words = Split(texts[i], ' ');
    if (i > 0) {
      const bool is_open = absence.is_awaiting() && !pieces[i - 1].ends_in_comma;
      const bool is_joined = !words.empty() && HasRole(words[0], "joint");
      if (!absence.holds() || !(is_open || is_joined || is_closed_by_or(i))) return i;
    }
    // "no", "working", "toilet".
    if (absence.is_awaiting() && words.size() == 1 && !pieces[i].is_thing &&
        !IsSeparator(words[0]) && !IsPlain(words[0]))
      continue;
    for (const std::string_view word : words) absence.Take(word);
  }
  return pieces.size();
}

}  // namespace placegraph
