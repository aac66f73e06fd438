#include "graph/names/languages.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <set>
#include <span>

#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"

namespace placegraph {
namespace {

using enum Language;
using Units = std::span<const std::string>;

constexpr size_t kMaxUnits = 32;
constexpr size_t kShortestHead = 4;  // The letters of the last part of a German compound.
// A match by stem is a little weaker evidence for the language.
constexpr float kStemCoverage = 0.95F;

struct Grammar {
  std::string_view code;
  std::string_view endings;  // `ending:replacement`. The first that fits is taken, twice over.
};

constexpr std::array<Grammar, kLanguages> kGrammars = {{
    {"es", "ces:z s: e:"},
    {"pt", "oes:ao aes:ao ais:al eis:el ois:ol uis:ul ns:m s: e:"},
    {"fr", "eaux:eau aux:al s: x:"},
    {"it", "a: e: i: o: h:"},
    {"de", "en: er: es: e: n: s:"},
    {"zh"},
    {"ja"},
    {"ko"},
}};

bool HasSpaces(Language language) { return language < kChinese; }

bool IsInScriptOf(std::string_view name, Language language) {
  return std::ranges::any_of(name, IsEastAsian) != HasSpaces(language);
}

class Lexicon {
 public:
  explicit Lexicon(Language language)
      : language_(language),
        endings_(Split(kGrammars[static_cast<size_t>(language)].endings, ' ')) {
    const Grammar& grammar = kGrammars[static_cast<size_t>(language)];
    for (const Rule& rule : ParseRules(embedded::LanguageTable("small_words.txt"))) {
      if (!rule.head.starts_with(grammar.code)) continue;
      for (const std::string_view word : rule.items) {
        if (rule.head.ends_with("skip")) skipped_.insert(BareLetters(word));
        if (rule.head.ends_with("link")) links_.insert(BareLetters(word));
        if (rule.head.ends_with("lack")) negations_.push_back(Key(ToUnits(word), /*stems=*/false));
        if (rule.head.ends_with("toy")) toys_.push_back(Key(ToUnits(word), /*stems=*/false));
        if (rule.head.ends_with("plain")) plain_.insert(Stem(BareLetters(word)));
      }
    }
    const std::vector<Rule> rules =
        ParseRules(embedded::LanguageTable(std::string(grammar.code) + ".txt"));
    size_t names = 0;
    for (const Rule& rule : rules) names += rule.items.size();
    by_letters_.reserve(names);
    by_stems_.reserve(HasSpaces(language) ? names : 0);
    // A word that is one object's first name and another's third means the first.
    for (size_t rank = 0, added = 1; added > 0; ++rank) {
      added = 0;
      for (const Rule& rule : rules) {
        if (rank >= rule.items.size()) continue;
        const std::vector<std::string> units = ToUnits(rule.items[rank]);
        by_letters_.try_emplace(Key(units, /*stems=*/false), rule.head);
        if (HasSpaces(language)) by_stems_.try_emplace(Key(units, /*stems=*/true), rule.head);
        ++added;
      }
    }
  }

  PhraseReading Read(std::string_view name) const {
    std::vector<std::string> units = ToUnits(name);
    if (units.empty() || units.size() > kMaxUnits) return {};
    if (const std::string_view* whole = Find(by_letters_, Key(units, /*stems=*/false)))
      return {{{std::string(*whole), true}}, 1};
    if (const std::string_view whole = Lookup(units); !whole.empty())
      return {{{std::string(whole), true}}, kStemCoverage};
    // "No box" is far more often English than Portuguese for "in the shower".
    if (units[0] == "no") return {};
    const std::string letters = Key(units, /*stems=*/false);
    const auto contains = [&](const std::string& word) {
      return letters.find(word) != std::string::npos;
    };
    if (std::ranges::any_of(toys_, contains)) return {{{"toy", true}}, kStemCoverage};
    // A negated name counts as understood, but gives no object.
    const auto negation = std::ranges::find_first_of(units, negations_);
    if (negation == units.begin() ||
        (!HasSpaces(language_) && std::ranges::any_of(negations_, contains)))
      return {{}, kStemCoverage};
    units.erase(negation, units.end());

    PhraseReading reading;
    float understood = 0;
    for (auto first = units.begin();; ++first) {
      const auto link =
          std::find_if(first, units.end(), [&](const auto& unit) { return links_.contains(unit); });
      understood += ReadPart({first, link}, reading.mentions) + (link == units.end() ? 0.F : 1.F);
      first = link;
      if (first == units.end()) break;
    }
    if (!reading.mentions.empty())
      reading.coverage = kStemCoverage * understood / static_cast<float>(units.size());
    return reading;
  }

 private:
  // Words without accents; or characters, for a language without spaces.
  std::vector<std::string> ToUnits(std::string_view name) const {
    std::vector<std::string> units;
    std::string words = Words(name);
    if (!HasSpaces(language_)) {
      for (const char c : words) {
        if (c == ' ') continue;
        if ((c & 0xc0) != 0x80 || units.empty()) units.emplace_back();
        units.back() += c;
      }
      return units;
    }
    for (const std::string_view apostrophe : {"'", "\u2019"}) {
      for (size_t at = 0; (at = words.find(apostrophe, at)) != std::string::npos;)
        words.replace(at, apostrophe.size(), " ");
    }
    for (const std::string_view word : Split(words, ' ')) {
      std::string letters = BareLetters(word);
      if (!letters.empty() && !skipped_.contains(letters)) units.push_back(std::move(letters));
    }
    return units;
  }

  // The same for a singular and its plural.
  std::string Stem(std::string word) const {
    if (language_ == kGerman) {  // An umlaut may be typed as an e.
      for (size_t at = word.size(); at-- > 1;) {
        if (word[at] == 'e' && std::string_view("aou").find(word[at - 1]) != std::string_view::npos)
          word.erase(at, 1);
      }
    }
    for (int round = 0; round < 2; ++round) {
      for (const std::string_view rule : endings_) {
        const size_t colon = rule.find(':');
        if (!word.ends_with(rule.substr(0, colon)) || word.size() + rule.size() < 2 * colon + 4)
          continue;
        word.replace(word.size() - colon, colon, rule.substr(colon + 1));
        break;
      }
    }
    return word;
  }

  std::string Key(Units units, bool stems) const {
    std::string key;
    for (const std::string& unit : units) key += stems ? Stem(unit) : unit;
    return key;
  }

  std::string_view Lookup(Units units) const {
    const std::string_view* name = Find(by_letters_, Key(units, /*stems=*/false));
    if (!name && HasSpaces(language_)) name = Find(by_stems_, Key(units, /*stems=*/true));
    return name ? *name : std::string_view();
  }

  bool IsPlain(const std::string& unit) const {
    return (unit[0] >= '0' && unit[0] <= '9') || plain_.contains(Stem(unit));
  }

  // "Edelstahlspüle" is a sink, and "Dialysestuhl" may be a chair.
  float ReadCompound(const std::string& word, std::vector<Mention>& mentions) const {
    for (size_t at = 2; at + kShortestHead <= word.size(); ++at) {
      const std::string_view name = Lookup(std::array{word.substr(at)});
      if (name.empty()) continue;
      const std::array first = {word.substr(0, at)};
      mentions.push_back({std::string(name), IsPlain(first[0])});
      const std::string_view hint = IsPlain(first[0]) || at < kShortestHead ? "" : Lookup(first);
      if (!hint.empty()) mentions.push_back({std::string(hint)});
      return IsPlain(first[0]) || !hint.empty()
                 ? 1
                 : 1 - static_cast<float>(at) / static_cast<float>(word.size());
    }
    return 0;
  }

  // The longest name at the end of the units, or at their start.
  std::pair<std::string_view, size_t> NameAt(Units units, bool at_end) const {
    for (size_t count = units.size(); count > 0; --count) {
      const std::string_view name = Lookup(at_end ? units.last(count) : units.first(count));
      if (!name.empty()) return {name, count};
    }
    return {{}, 1};
  }

  // Works inwards from the head noun. Returns how many units it understood.
  float ReadPart(Units units, std::vector<Mention>& mentions) const {
    const bool noun_is_last = language_ >= kGerman;
    const size_t head = mentions.size(), all = units.size();
    float understood = 0;
    bool is_modified = false;
    while (!units.empty()) {
      const std::string& unit = noun_is_last ? units.back() : units.front();
      const auto [name, count] = NameAt(units, noun_is_last);
      const bool has_head = mentions.size() > head;
      // Within a word, one character alone says little.
      const bool is_fragment = !HasSpaces(language_) && count == 1 && units.size() < all;
      if (count == 1 && IsPlain(unit) && (has_head || name.empty() || units.size() > 1)) {
        understood += 1;
      } else if (!name.empty() && !is_fragment) {
        mentions.push_back({std::string(name), !has_head});
        understood += static_cast<float>(count);
        is_modified = is_modified || has_head;
      } else {
        const float part = language_ == kGerman ? ReadCompound(unit, mentions) : 0;
        understood += part;
        is_modified = is_modified || has_head || part == 0;
      }
      units = noun_is_last ? units.first(units.size() - count) : units.subspan(count);
    }
    for (size_t i = head; i < mentions.size(); ++i)
      mentions[i].is_sure = mentions[i].is_sure && i == head && !is_modified;
    return understood;
  }

  Language language_;
  std::vector<std::string_view> endings_;
  std::set<std::string, std::less<>> skipped_, links_, plain_;
  std::vector<std::string> negations_, toys_;
  NameMap<std::string_view> by_letters_, by_stems_;
};

}  // namespace

PhraseReading Translate(std::string_view name, Language language) {
  if (!IsInScriptOf(name, language)) return {};
  static std::array<std::once_flag, kLanguages> is_loaded;
  static std::array<std::optional<Lexicon>, kLanguages> lexicons;
  std::optional<Lexicon>& lexicon = lexicons[static_cast<size_t>(language)];
  std::call_once(is_loaded[static_cast<size_t>(language)], [&] { lexicon.emplace(language); });
  return lexicon->Read(name);
}

std::string_view ForeignName(std::string_view english, std::string_view code) {
  std::string_view table = embedded::LanguageTable(std::string(code) + ".txt");
  const std::string head = '\n' + Words(english) + " = ";
  const size_t line = table.find(head);
  if (line == std::string_view::npos) return {};
  table.remove_prefix(line + head.size());
  return Trim(table.substr(0, table.find_first_of("|\n")));
}

bool IsTranslated(std::string_view english) { return !ForeignName(english, "es").empty(); }

}  // namespace placegraph
