#include "engine/perception/signs/entries.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "graph/scenes/limits.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {
namespace {

// What is past a sign's limit is left unread.
std::string Spaced(const std::string& first, const std::string& next) {
  if (first.size() + next.size() > kMaxNameBytes / 2)
    return first.ends_with(kUnread) ? first : first + ' ' + std::string(kUnread);
  return first.empty() || next.empty() ? first + next : first + ' ' + next;
}

// Lines that are read as one.
struct Passage {
  std::vector<int> items;
  std::string text;
  Writing writing;

  void Append(const Passage& next) {
    items.insert(items.end(), next.items.begin(), next.items.end());
    writing = ParseWriting(text = Spaced(text, next.text));
  }

  // "Closed", "Danger" or "No access to", which are about the rest of the block. "Lift closed" is
  // complete.
  bool LacksSubject() const {
    if (IsHazard(writing.label)) return !writing.detail.empty();
    return (writing.is_denial || writing.is_warning) && writing.label.empty() &&
           writing.mentions.empty();
  }
};

// A phrase may run over a line's end, as "WAY OUT" does. A denial or a warning takes in all that it
// may be about, so that no line is said without it.
std::vector<Passage> Passages(const std::vector<int>& block, const std::vector<Item>& items) {
  std::vector<Passage> lines, passages;
  for (const int i : block) {
    if (items[i].is_text()) lines.push_back({{i}, items[i].says, items[i].writing});
  }
  for (const Passage& line : lines) {
    const bool runs_on = !passages.empty() && PhraseRunsOn(passages.back().text, line.text);
    runs_on ? passages.back().Append(line) : passages.push_back(line);
  }
  if (std::ranges::none_of(passages, &Passage::LacksSubject)) return passages;
  Passage whole;
  for (const Passage& line : lines) whole.Append(line);
  return {whole};
}

Entry ToEntry(const Passage& passage, const Layout& layout) {
  const Writing& writing = passage.writing;
  Entry entry = {passage.items, "", writing.label, writing.identifier, writing.words};
  entry.can_point = !writing.is_denial && !writing.is_warning && CanPoint(writing.label);
  for (const int i : passage.items) {
    // A warning matters wherever it is printed.
    const double on_sign =
        writing.CanPoint() && !IsHazard(writing.label) ? layout.scores[i].on_sign : 1;
    entry.confidence = std::max(entry.confidence, layout.scores[i].is_right * on_sign);
  }
  return entry;
}

bool WouldMisnumber(const Entry& other, const Entry& number) {
  if (!number.label.empty() || number.identifier.empty()) return false;
  // Exits go by number. Beside any other symbol, a number is as likely a platform's or a floor's.
  if (!other.pictogram.empty()) return other.label != "exit";
  // An identifier is said after the words, so "Gate 5" and "200 m" would be "Gate 200 m 5".
  return other.label.empty() && HasDigit(other.words);
}

// False if the two say different things.
bool Absorb(Entry& first, const Entry& next) {
  const std::optional<std::string> label = JointLabel(first.label, next.label);
  if (!label || (!first.pictogram.empty() && !next.pictogram.empty()) ||
      (!first.identifier.empty() && !next.identifier.empty()) || WouldMisnumber(first, next) ||
      WouldMisnumber(next, first) || HasUnread(first.words) != HasUnread(next.words) ||
      first.can_point != next.can_point) {
    return false;
  }
  // A symbol and its caption bear each other out.
  const bool agree = !first.label.empty() && !next.label.empty();
  first.confidence = agree ? 1 - (1 - first.confidence) * (1 - next.confidence)
                           : std::min(first.confidence, next.confidence);
  first.label_chance = 1 - (1 - first.label_chance) * (1 - next.label_chance);
  first.label = *label;
  first.pictogram += next.pictogram;
  first.identifier += next.identifier;
  first.words = Spaced(first.words, next.words);
  first.items.insert(first.items.end(), next.items.begin(), next.items.end());
  return true;
}

// A symbol is closed by a denial that names nothing, and is no sign at all beside one that names
// it. Returns whether the symbol is thereby dealt with.
bool Deny(Entry& symbol, const Passage& passage, Entry& words) {
  if (!CanPoint(symbol.label)) return false;
  if (passage.LacksSubject()) {
    symbol.can_point = false;
    symbol.words = passage.text;
    symbol.confidence = std::max(symbol.confidence, std::exchange(words.confidence, 0));
    return false;
  }
  return !passage.writing.CanPoint() &&
         std::ranges::any_of(passage.writing.mentions, [&](auto label) {
           return JointLabel(symbol.label, std::string(label)).has_value();
         });
}

}  // namespace

std::vector<Entry> JoinEntries(const std::vector<int>& block, const std::vector<Item>& items,
                               const Layout& layout) {
  const std::vector<Passage> passages = Passages(block, items);
  std::vector<Entry> parts, entries;
  for (const Passage& passage : passages) parts.push_back(ToEntry(passage, layout));
  for (const int i : block) {
    if (items[i].kind != Mark::Kind::kSymbol || items[i].says.empty()) continue;
    const Layout::Scores& scores = layout.scores[i];
    Entry symbol = {{i},
                    items[i].says,
                    items[i].says,
                    "",
                    "",
                    scores.is_right * scores.on_sign,
                    CanPoint(items[i].says)};
    bool is_denied = false;
    for (size_t at = 0; at < passages.size(); ++at)
      is_denied = Deny(symbol, passages[at], parts[at]) || is_denied;
    if (!is_denied) parts.push_back(symbol);
  }
  std::erase_if(parts, [](const Entry& part) { return part.confidence == 0; });
  std::ranges::stable_sort(
      parts, {}, [&](const Entry& part) { return std::ranges::find(block, part.items[0]); });
  for (Entry& part : parts) {
    part.label_chance = part.label.empty() ? 0 : part.confidence;
    const auto takes_it = [&](Entry& entry) {
      return std::ranges::any_of(
                 entry.items, [&](int i) { return layout.same_entry(i, part.items[0]) > 0.5; }) &&
             Absorb(entry, part);
    };
    if (std::ranges::none_of(entries, takes_it)) entries.push_back(part);
  }
  return entries;
}

}  // namespace placegraph::signs
