#include "graph/signs/writing.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "graph/base/text.hpp"
#include "graph/names/languages.hpp"
#include "graph/names/rules.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {
namespace {

constexpr size_t kLongestPhrase = 6;     // In words.
constexpr size_t kLongestUnspaced = 24;  // In bytes.

struct Phrase {
  std::string_view kind;  // A label, or one of the table's other kinds.
  std::string_view name;
  bool is_head = false;  // It counts in a longer line too.

  bool Denies() const { return kind == "denial" || kind == "prohibition"; }
  bool IsLabel() const {
    constexpr std::array kOthers = {"words", "denial", "prohibition", "warning", "number",
                                    "unit",  "range",  "steps",       "except"};
    return std::ranges::count(kOthers, kind) == 0;
  }
};

// By the phrase's BareLetters. Null if the table lacks it.
const Phrase* FindPhrase(std::string_view letters) {
  static const NameMap<Phrase> kTable = [] {
    NameMap<Phrase> table;
    for (const Rule& rule : ParseRules(embedded::Vocabulary("sign_words.txt"))) {
      const std::vector<std::string_view> head = Split(rule.head, ':');
      const std::string_view name = head.size() > 1 ? head[1] : "";
      for (const std::string_view phrase : rule.items)
        table[BareLetters(phrase)] = {head[0], name, phrase.ends_with('*')};
    }
    return table;
  }();
  return Find(kTable, letters);
}

bool Is(std::string_view kind, std::string_view word) {
  const Phrase* phrase = FindPhrase(BareLetters(word));
  return phrase != nullptr && phrase->kind == kind;
}

// "B306", "2.14", "-1" or "101–110", but not "09:28", "20%", "$5", "1st", "24hrs" or "20m".
bool IsIdentifier(std::string_view written) {
  if (!HasDigit(written)) return false;
  // A Greek or Cyrillic letter counts by its first byte.
  const auto is_letter = [](char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '\xce' && c <= '\xd1');
  };
  std::string word(written);
  for (size_t at = 0; at + 1 < word.size(); ++at) {
    if (is_letter(word[at]) && (word[at] & 0x80) != 0) word.erase(at + 1, 1);
  }
  const size_t first = word.find_first_of("0123456789"), last = word.find_last_of("0123456789");
  if (last == std::string::npos || word.size() - last > 2 ||
      std::ranges::count_if(word, is_letter) > 3)
    return false;
  if (word.back() == 'm' || (!IsDigit(word.back()) && !is_letter(word.back()))) return false;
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

// "Opéra" or "closed", but not the "rd" of "3rd".
bool StartsWord(std::string_view text) {
  return text.size() > 3 &&
         ((text[0] >= 'A' && text[0] <= 'Z' && text[1] >= 'a' && text[1] <= 'z') ||
          FindPhrase(BareLetters(text)));
}

// The longest phrase that starts at the first token, and its count of tokens.
std::pair<const Phrase*, size_t> PhraseAt(std::span<const std::string> tokens) {
  std::pair<const Phrase*, size_t> longest = {nullptr, 1};
  std::string letters;
  for (size_t count = 1; count <= std::min(tokens.size(), kLongestPhrase); ++count) {
    const std::string more = BareLetters(tokens[count - 1]);
    letters += more;
    if (const Phrase* phrase = FindPhrase(letters); phrase && !more.empty())
      longest = {phrase, count};
  }
  return longest;
}

// A reader may lose the space before a denial or a hazard, as in "Liftno access".
std::vector<std::string> WithDenialsApart(std::vector<std::string> tokens) {
  constexpr size_t kShortest = 4;  // "Bagnino" is no "bagni no".
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string token = tokens[at];
    if (token.size() > kLongestUnspaced || IsEastAsian(token[0]) || FindPhrase(BareLetters(token)))
      continue;
    for (size_t cut = kShortest; cut < token.size(); ++cut) {
      const Phrase* head = FindPhrase(BareLetters(token.substr(0, cut)));
      if ((token[cut] & 0xc0) == 0x80 || !head || !head->IsLabel()) continue;
      tokens[at] = token.substr(cut);
      const auto [rest, count] = PhraseAt(std::span(tokens).subspan(at));
      if (rest && (rest->Denies() || IsHazard(rest->kind)) &&
          (count > 1 || tokens[at].size() >= kShortest)) {
        tokens.insert(tokens.begin() + static_cast<ptrdiff_t>(at), token.substr(0, cut));
        break;
      }
      tokens[at] = token;
    }
  }
  return tokens;
}

// East Asian words run together, so a phrase is sought within one: "中央出口", "电梯故障".
std::vector<const Phrase*> PhrasesWithin(std::string_view letters) {
  std::vector<const Phrase*> phrases;
  for (size_t size = 0; !letters.empty(); letters.remove_prefix(std::max<size_t>(size, 1))) {
    for (size = std::min(letters.size(), kLongestUnspaced); size > 0; --size) {
      const Phrase* phrase = FindPhrase(letters.substr(0, size));
      if (!phrase) continue;
      phrases.push_back(phrase);
      break;
    }
  }
  return phrases;
}

// A phrase of the table, an identifier or another word.
struct Part {
  std::string text;
  const Phrase* phrase = nullptr;
  bool is_whole = false;  // The phrase is all of the text.
  bool is_identifier = false;

  bool Is(std::string_view kind) const { return phrase != nullptr && phrase->kind == kind; }
  bool HasLabel() const { return phrase != nullptr && phrase->IsLabel(); }
  bool IsPunctuation() const { return BareLetters(text).empty() && !HasUnread(text); }
  bool IsOtherWord() const {
    return !is_identifier && !HasLabel() && !Is("number") && !BareLetters(text).empty();
  }
};

// What a line's phrases do, besides naming it.
void Note(const Phrase& phrase, Writing& writing) {
  writing.is_denial = writing.is_denial || phrase.Denies();
  writing.is_prohibition = writing.is_prohibition || phrase.kind == "prohibition";
  writing.is_warning = writing.is_warning || phrase.kind == "warning";
  if (!phrase.Denies() || phrase.name.empty()) return;
  writing.is_disclaimer = true;
  writing.mentions.push_back(phrase.name);
}

Part UnspacedPart(const std::string& token, Writing& writing) {
  const std::string letters = BareLetters(token);
  Part part = {token};
  for (const Phrase* phrase : PhrasesWithin(letters)) {
    Note(*phrase, writing);
    if (phrase->IsLabel() && phrase->name != "?") writing.mentions.push_back(phrase->kind);
  }
  for (size_t at = 1; at < letters.size() && !part.phrase; ++at) {
    const Phrase* end = FindPhrase(std::string_view(letters).substr(at));
    if (end && (end->is_head || end->kind == "words")) part.phrase = end;
  }
  return part;
}

std::vector<Part> Parse(std::string_view line, Writing& writing) {
  const std::vector<std::string> tokens = WithDenialsApart(Tokens(line));
  std::vector<Part> parts;
  for (size_t at = 0; at < tokens.size();) {
    const auto [phrase, count] = PhraseAt(std::span(tokens).subspan(at));
    const std::string text =
        fmt::format("{}", fmt::join(std::span(tokens).subspan(at, count), " "));
    at += count;
    const std::string_view next = at < tokens.size() ? std::string_view(tokens[at]) : "";
    Part& part = parts.emplace_back(
        !phrase && IsEastAsian(text[0])
            ? UnspacedPart(text, writing)
            : Part{text, phrase, phrase != nullptr, IsIdentifier(text) && !IsUnit(next)});
    if (BareLetters(text) == "no" && IsIdentifier(next)) part.phrase = FindPhrase("nr");
    if (part.is_whole && part.HasLabel()) writing.mentions.push_back(part.phrase->kind);
    if (part.is_whole) Note(*part.phrase, writing);
  }
  while (!parts.empty() && parts.back().IsPunctuation()) parts.pop_back();
  return parts;
}

// Empty if its phrases are at odds, or are lost among other words.
std::string LabelOf(std::span<const Part> parts) {
  std::string label;
  bool is_headed = false, has_other_words = false;
  for (const Part& part : parts) {
    if (part.Is("words")) return "";
    has_other_words = has_other_words || part.IsOtherWord();
    if (!part.HasLabel()) continue;
    const std::string kind(part.phrase->kind);
    // "Stairs, no entry" leads to no stairs.
    const std::optional<std::string> joint = IsHazard(label)  ? label
                                             : IsHazard(kind) ? kind
                                                              : JointLabel(label, kind);
    if (!joint && !is_headed) return "";
    label = joint.value_or(label);
    is_headed =
        is_headed || (part.phrase->is_head && (!has_other_words || IsEastAsian(part.text[0])));
  }
  return is_headed || !has_other_words ? label : "";
}

// Taken from among other words, an identifier would leave them in the wrong order, or would seem to
// number the stairs in "Stairs to platform 2".
std::optional<size_t> IdentifierOf(std::span<const Part> parts, bool has_label) {
  if (std::ranges::count_if(parts, &Part::is_identifier) != 1) return std::nullopt;
  const size_t at = std::ranges::find_if(parts, &Part::is_identifier) - parts.begin();
  const auto is_other = &Part::IsOtherWord;
  const bool is_apart =
      has_label ? std::ranges::none_of(parts.first(at), is_other)
                : at == 0 || at + 1 == parts.size() || std::ranges::none_of(parts, is_other);
  return is_apart ? std::optional(at) : std::nullopt;
}

void AddWord(std::string& words, const Part& part) {
  if (!words.empty() || !part.IsPunctuation()) words += (words.empty() ? "" : " ") + part.text;
}

}  // namespace

std::string PlainDigits(std::string_view text) {
  std::string plain = NormalForm(text);
  for (size_t at = 0; at + 1 < plain.size(); ++at) {
    // The Arabic digits are U+0660 to U+0669, and the Persian U+06F0 to U+06F9.
    const int zero = plain[at] == '\xd9' ? 0xa0 : plain[at] == '\xdb' ? 0xb0 : 0x100;
    const int digit = static_cast<uint8_t>(plain[at + 1]) - zero;
    if (digit >= 0 && digit <= 9) plain.replace(at, 2, 1, static_cast<char>('0' + digit));
  }
  return HasDigit(plain) ? ReplaceAll(ReplaceAll(plain, "~", "-"), "\u301c", "-") : plain;
}

std::vector<std::string> Tokens(std::string_view line) {
  std::vector<std::string> tokens;
  bool joins = false;
  const std::string plain = PlainDigits(line);
  const std::vector<std::string_view> words = Split(plain, ' ');
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const bool is_between_numbers =
        i > 0 && i + 1 < words.size() && IsDigit(words[i - 1].back()) && HasDigit(words[i + 1]);
    if (is_between_numbers && (word == "-" || word == "\u2013" || Is("range", word))) {
      // A hyphen would be lost among those of "2-101 to 2-129".
      tokens.back() +=
          word == "\u2013" || words[i + 1].find('-') != std::string_view::npos ? "\u2013" : "-";
      joins = true;
      continue;
    }
    if (!std::exchange(joins, false)) tokens.emplace_back();
    bool was_east_asian = IsEastAsian(word[0]);
    for (size_t at = 0; at < word.size(); ++at) {
      const char c = word[at];
      const bool starts_name =
          at > 0 && IsDigit(word[at - 1]) && !IsDigit(c) && StartsWord(word.substr(at));
      const bool starts_character = (c & 0xc0) != 0x80;
      const bool ends_word =
          IsDigit(c) && tokens.back().size() > 3 && FindPhrase(BareLetters(tokens.back()));
      if (starts_character && (ends_word || starts_name || IsEastAsian(c) != was_east_asian))
        tokens.emplace_back();
      if (starts_character) was_east_asian = IsEastAsian(c);
      tokens.back() += c;
    }
  }
  return tokens;
}

Writing ParseWriting(std::string_view line) {
  Writing writing;
  const std::vector<Part> parts = Parse(line, writing);
  writing.label = LabelOf(parts);
  // "No entry, do not cross" denies nothing of its own.
  if (!writing.label.empty() && !CanPoint(writing.label)) writing.is_denial = false;
  if (writing.is_denial || (writing.is_warning && CanPoint(writing.label))) writing.label.clear();
  if (writing.is_denial && writing.is_prohibition && writing.mentions.empty())
    writing.is_warning = true;
  writing.is_ambiguous = !writing.label.empty();

  const bool is_kept_whole =
      writing.is_denial || writing.is_warning ||
      std::ranges::any_of(parts, [](const Part& part) { return part.Is("except"); });
  const std::optional<size_t> identifier =
      is_kept_whole ? std::nullopt : IdentifierOf(parts, !writing.label.empty());
  for (size_t at = 0; at < parts.size(); ++at) {
    const Part& part = parts[at];
    if (identifier == at) {
      writing.identifier = part.text;
      continue;
    }
    AddWord(writing.words, part);
    const bool gives_label = !writing.label.empty() && part.HasLabel() &&
                             JointLabel(writing.label, std::string(part.phrase->kind));
    const bool only_numbers = !writing.label.empty() && part.Is("number");
    if ((!gives_label || !part.is_whole) && !only_numbers) AddWord(writing.detail, part);
    if (!gives_label || part.phrase->name == "?") continue;
    writing.is_ambiguous = false;
    if (!part.phrase->name.empty()) writing.variant = part.phrase->name;
  }
  return writing;
}

bool IsUnit(std::string_view token) { return Is("unit", token); }

size_t FirstExcepted(std::span<const std::string> tokens) {
  for (size_t at = 0; at < tokens.size(); ++at) {
    const auto [whole, count] = PhraseAt(tokens.subspan(at));
    for (const Phrase* phrase : !whole && IsEastAsian(tokens[at][0])
                                    ? PhrasesWithin(BareLetters(tokens[at]))
                                    : std::vector{whole}) {
      if (phrase && phrase->kind == "except") return phrase->name == "before" ? 0 : at + count;
    }
  }
  return tokens.size();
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
