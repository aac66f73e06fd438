#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/base/hash.hpp"

namespace placegraph {

// Synonyms and broader categories of object names, independent of any graph. It holds the tables in
// data/vocabulary, and the user's rules, which override them.
class Thesaurus {
 public:
  explicit Thesaurus(std::string_view user_rules = {});

  // Changes when the tables or the rules give names other meanings.
  static uint64_t Fingerprint(std::string_view user_rules);

  // A key that is the same for all names of one object: "TVs", "tvmonitor", "television occluded".
  std::string Meaning(std::string_view name) const;

  // The same, for a name that is a SpellingKey already.
  std::string MeaningOfKey(std::string key) const;

  // The tables' own name for a meaning, if they have one.
  std::optional<std::string_view> NameOf(std::string_view meaning) const;

  // What `meaning` is a kind of, nearest first: for a desk chair, a swivel chair and then a chair.
  std::vector<std::string> Broader(std::string_view meaning) const;

  bool Knows(std::string_view meaning) const;

  // The everyday aliases and the user's, as they are written.
  const std::vector<std::string>& aliases() const { return aliases_; }

 private:
  void AddAliases(std::string_view rules, bool may_merge);
  void AddKinds(std::string_view rules);

  NameMap<std::string> meaning_of_key_;
  NameMap<std::string> name_of_meaning_;
  NameMap<std::string> broader_;
  NameMap<std::string> merged_;  // Meanings that the user has merged into another.
  std::vector<std::string> aliases_;
};

}  // namespace placegraph
