#include "graph/names/thesaurus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"

namespace placegraph {
namespace {

// The same for a singular and its plural, though not always a word: "cookie" gives "cooky".
std::string Stem(std::string key) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 17> kEndings = {
      {{"ss", "ss"},
       {"us", "us"},
       {"sses", "ss"},
       {"buses", "bus"},
       {"ches", "ch"},
       {"che", "ch"},
       {"shes", "sh"},
       {"xes", "x"},
       {"ies", "y"},
       {"ie", "y"},
       {"oes", "o"},
       {"oe", "o"},
       {"lves", "lf"},
       {"knives", "knife"},
       {"aves", "af"},
       {"ave", "af"},
       {"s", ""}}};
  for (const auto& [ending, replacement] : kEndings) {
    if (!key.ends_with(ending)) continue;
    const size_t kept = key.size() - ending.size();
    // "ties" and "tie", but "gas" is not several "ga".
    if (kept + replacement.size() >= 2) key.replace(kept, ending.size(), replacement);
    break;
  }
  return key;
}

// Drops the notes that SUN and COCO-panoptic put after a name: "chair occluded",
// "wall-other-merged".
std::string WithoutNotes(std::string words) {
  static constexpr std::array<std::string_view, 7> kNotes = {
      " occluded", " crop", " cropped", " merged", " other", " stuff", " truncated"};
  while (true) {
    const auto note = std::ranges::find_if(kNotes, [&](auto n) { return words.ends_with(n); });
    if (note == kNotes.end()) return words;
    words.resize(words.size() - note->size());
  }
}

// A plural alias stands only for itself: "glasses" must not take "glass" with it.
std::string TableKey(std::string_view alias) {
  std::string key = SpellingKey(alias);
  return key.ends_with('s') ? key : Stem(std::move(key));
}

}  // namespace

uint64_t Thesaurus::Fingerprint(std::string_view user_rules) {
  return Hash64(fmt::format("{}{}{}", embedded::Vocabulary("aliases.txt"),
                            embedded::Vocabulary("synonyms.txt"), user_rules));
}

Thesaurus::Thesaurus(std::string_view user_rules) {
  meaning_of_key_.reserve(8192);
  broader_.reserve(8192);
  AddAliases(embedded::Vocabulary("aliases.txt"), /*may_merge=*/false);
  const size_t everyday = aliases_.size();
  AddAliases(embedded::Vocabulary("synonyms.txt"), /*may_merge=*/false);
  aliases_.resize(everyday);
  AddAliases(user_rules, /*may_merge=*/true);
  for (const auto rules : {embedded::Vocabulary("kinds.txt"), user_rules}) AddKinds(rules);
}

void Thesaurus::AddAliases(std::string_view rules, bool may_merge) {
  for (const Rule& rule : ParseRules(rules)) {
    if (rule.relation == '>') continue;
    const std::string meaning = Meaning(rule.head);
    name_of_meaning_.try_emplace(meaning, rule.head);
    meaning_of_key_.try_emplace(TableKey(rule.head), meaning);
    for (const std::string_view alias : rule.items) {
      // After `canapé = sofa`, a couch is one too.
      if (const std::string own = may_merge ? Stem(SpellingKey(alias)) : meaning;
          own != meaning && own == Meaning(alias) && name_of_meaning_.contains(own)) {
        merged_[own] = meaning;
      }
      meaning_of_key_[TableKey(alias)] = meaning;
      aliases_.emplace_back(alias);
    }
  }
}

void Thesaurus::AddKinds(std::string_view rules) {
  for (const Rule& rule : ParseRules(rules)) {
    if (rule.relation != '>') continue;
    const std::string meaning = Meaning(rule.head);
    for (const std::string_view kind : rule.items) broader_[Meaning(kind)] = meaning;
  }
}

std::string Thesaurus::Meaning(std::string_view name) const {
  return MeaningOfKey(SpellingKey(WithoutNotes(Words(name))));
}

std::string Thesaurus::MeaningOfKey(std::string key) const {
  const std::string* meaning = Find(meaning_of_key_, key);
  if (!meaning) meaning = Find(meaning_of_key_, key = Stem(std::move(key)));
  if (!meaning) return key;
  while (const std::string* wider = Find(merged_, *meaning)) meaning = wider;
  return *meaning;
}

std::optional<std::string_view> Thesaurus::NameOf(std::string_view meaning) const {
  const std::string* name = Find(name_of_meaning_, meaning);
  return name ? std::optional<std::string_view>(*name) : std::nullopt;
}

std::vector<std::string> Thesaurus::Broader(std::string_view meaning) const {
  std::vector<std::string> chain;
  // A user's rules may have a cycle.
  for (const std::string* next = Find(broader_, meaning);
       next && *next != meaning && std::ranges::find(chain, *next) == chain.end();
       next = Find(broader_, *next)) {
    chain.push_back(*next);
  }
  return chain;
}

bool Thesaurus::Knows(std::string_view meaning) const {
  return name_of_meaning_.contains(meaning) || broader_.contains(meaning);
}

}  // namespace placegraph
