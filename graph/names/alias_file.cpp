#include "graph/names/alias_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"
#include "graph/names/thesaurus.hpp"

namespace placegraph {
namespace {

// A rule, and where it was written.
struct AliasRule {
  std::string head;
  char relation;
  std::vector<std::string> items;
  std::string location;  // Empty if the graph keeps it.

  std::string Text() const {
    return fmt::format("{} {} {}", head, relation, fmt::join(items, " | "));
  }

  bool IsInEffect(const Thesaurus& thesaurus, const std::string& item) const {
    const std::string wanted = thesaurus.Meaning(head), meaning = thesaurus.Meaning(item);
    return meaning == wanted ||
           (relation == '>' && std::ranges::count(thesaurus.Broader(meaning), wanted) > 0);
  }
};

// The names in `text`. Separators inside quotes are part of a name.
std::vector<std::string> SplitNames(std::string_view text) {
  std::vector<std::string> names;
  // These are what people type in place of a bar.
  for (const auto field :
       SplitFields(text, {",", ";", "\t", " / ", "，", "、", "｜"}, Quoting::kShell)) {
    std::string bare(field);
    std::erase(bare, '"');
    const std::string_view name = Trim(bare);
    if (!name.empty()) names.emplace_back(name.size() > 2 ? Unquote(name) : name);
  }
  return names;
}

AliasRule ReadLine(const Rule& rule, const std::string& location) {
  const std::vector<std::string> heads = SplitNames(rule.head);
  AliasRule line = {heads.empty() ? "" : heads[0], rule.relation, {}, location};
  for (const std::string_view item : rule.items) {
    const std::vector<std::string> names = SplitNames(item);
    if (names.size() > 1 && rule.items.size() > 1) {
      Fail(kBadInput, "{}: \"{}\" may be one name or several; put it in quotes, or | between them",
           location, item);
    }
    line.items.insert(line.items.end(), names.begin(), names.end());
    // Data sets have names such as "sofa, couch".
    if (names.size() > 1 && item.find('"') == std::string_view::npos) line.items.emplace_back(item);
  }
  const auto is_name = [](const std::string& name) {
    return name.find_first_of("=>|") == std::string::npos && !SpellingKey(name).empty();
  };
  if (heads.size() != 1 || !is_name(line.head) || line.items.empty() ||
      !std::ranges::all_of(line.items, is_name)) {
    Fail(kBadInput, "{}: expected `name = alias | alias` or `name > kind | kind`", location);
  }
  return line;
}

[[noreturn]] void FailConflict(const std::vector<AliasRule>& lines, const AliasRule& broken,
                               const std::string& item, const Thesaurus& thesaurus) {
  const auto conflicting = std::find_if(lines.rbegin(), lines.rend(), [&](const AliasRule& other) {
    return &other != &broken && std::ranges::any_of(other.items, [&](const std::string& name) {
      return thesaurus.Meaning(name) == thesaurus.Meaning(item);
    });
  });
  if (conflicting == lines.rend()) {
    Fail(kBadInput, "{}: \"{}\" is read as another name, so the rule cannot hold", broken.location,
         item);
  }
  Fail(kBadInput, "{}: \"{}\" is given to \"{}\" here, and to \"{}\" {}", conflicting->location,
       item, conflicting->head, broken.head,
       broken.location.empty() ? "by the graph's aliases, which `aliases=none` drops"
                               : "in " + broken.location);
}

}  // namespace

std::string ReadAliasFiles(std::span<const std::filesystem::path> files, std::string_view kept) {
  std::string rules(kept);
  if (files.empty()) return rules;
  std::vector<AliasRule> lines;
  std::set<std::string> known;
  const Thesaurus before(kept);
  for (const Rule& rule : ParseRules(kept)) {
    AliasRule line = {
        std::string(rule.head), rule.relation, {rule.items.begin(), rule.items.end()}};
    std::erase_if(line.items,
                  [&](const std::string& item) { return !line.IsInEffect(before, item); });
    known.insert(lines.emplace_back(std::move(line)).Text());
  }
  for (const std::filesystem::path& file : files) {
    const std::string text = ReadRulesFile(file);
    for (const Rule& rule : ParseRules(text)) {
      AliasRule line = ReadLine(rule, fmt::format("{}:{}", file.string(), rule.line));
      if (known.insert(line.Text()).second)
        rules += lines.emplace_back(std::move(line)).Text() + '\n';
    }
  }
  const Thesaurus thesaurus(rules);
  for (const AliasRule& line : lines) {
    for (const std::string& item : line.items) {
      if (!line.IsInEffect(thesaurus, item)) FailConflict(lines, line, item, thesaurus);
    }
  }
  return rules;
}

}  // namespace placegraph
