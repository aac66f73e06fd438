#include "ingest/table/column_names.hpp"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/rules.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/values.hpp"
#include "placegraph/read.hpp"

namespace placegraph {
namespace {

using enum Role;
using Named = std::pair<Role, std::string_view>;

constexpr auto kRoles = std::to_array<Named>({
    {kVideo, "video"},
    {kImage, "image"},
    {kFrame, "frame"},
    {kTime, "t"},
    {kScene, "scene"},
    {kObject, "object"},
    {kList, "objects"},
    {kCounted, "counted"},
    {kCount, "count"},
    {kScore, "score"},
    {kPercent, "percent"},
    {kIgnored, "ignore"},
});

// columns.txt has these too, which users have no need of.
constexpr auto kOwnRoles = std::to_array<Named>(
    {{kId, "id"}, {kSerial, "serial"}, {kGeometry, "geometry"}, {kProperty, "property"}});

struct ColumnVocabulary {
  ColumnVocabulary() {
    for (const Rule& rule : ParseRules(embedded::Vocabulary("columns.txt"))) {
      std::optional<Role> role;
      for (const auto roles : {std::span<const Named>(kRoles), std::span<const Named>(kOwnRoles)}) {
        const auto found = std::ranges::find(roles, rule.head, &Named::second);
        if (found != roles.end()) role = found->first;
      }
      for (const std::string_view item : rule.items) {
        const auto names = Split(item, '+');
        const auto rank = static_cast<uint16_t>(meanings.size() + kNativeRank + 1);
        if (role) meanings.emplace(SpellingKey(item), Meaning{*role, rank});
        lists[std::string(rule.head)][SpellingKey(names[0])].push_back(SpellingKey(names.back()));
      }
    }
  }

  NameMap<Meaning> meanings;
  NameMap<NameMap<std::vector<std::string>>>
      lists;  // For a name, the columns that it may be beside.
};

const ColumnVocabulary& TheColumnVocabulary() {
  static const ColumnVocabulary kVocabulary;
  return kVocabulary;
}

Meaning ByWords(std::string_view name) {
  constexpr uint16_t kRank = UINT16_MAX - 1;
  std::string text = Words(name);
  const bool is_numbered = std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; }) > 0;
  std::ranges::replace(text, '.', ' ');  // pandas flattens records to "box.x1".
  if (text.ends_with('%')) {
    text.pop_back();
    text += " %";
  }
  const std::vector<std::string_view> words = Split(text, ' ');
  const auto among = [&](auto... lists) {
    return std::ranges::count_if(words, [&](auto word) { return (IsListed(word, lists) || ...); });
  };
  const auto all = std::ssize(words);
  if (words.empty()) return {};
  if (is_numbered && among("numbered list") == all) return {kList, kRank};
  if (is_numbered && among("numbered count") == all) return {kCount, kRank};
  if (among("score word") && among("score word", "percent word", "detection word") == all)
    return {among("percent word") ? kPercent : kScore, kRank};
  if (among("score word") && among("scene word")) return {kProperty, kRank};
  // An `image_width` is geometry, but a `left_image` is not.
  if (!IsListed(words.back(), "measured") && among("geometry word") &&
      among("geometry word", "geometry qualifier", "measured") == all) {
    return {kGeometry, kRank};
  }
  return IsListed(words.back(), "property ending") ? Meaning{kProperty, kRank} : Meaning();
}

}  // namespace

std::vector<std::string> ColumnRoles() {
  std::vector<std::string> names;
  names.reserve(kRoles.size());
  for (const auto& [role, name] : kRoles) names.emplace_back(name);
  return names;
}

ColumnNames::ColumnNames(const std::map<std::string, std::string>& given) {
  for (const auto& [column, role] : given) {
    const auto* const found = std::ranges::find(kRoles, SpellingKey(role), &Named::second);
    if (found == kRoles.end()) {
      Fail(kBadOption, "the column \"{}\" cannot be \"{}\"; the roles are {}", Excerpt(column),
           Excerpt(role), fmt::join(ColumnRoles(), ", "));
    }
    given_[SpellingKey(column)] = found->first;
  }
}

Meaning ColumnNames::Of(std::string_view name) const {
  constexpr size_t kMaxRecent = 4096;
  if (name.size() > kMaxNameBytes) return {};
  if (const Meaning* meaning = Find(recent_, name)) return *meaning;
  if (recent_.size() == kMaxRecent) recent_.clear();
  const std::string key = SpellingKey(name);
  const Role* given = Find(given_, key);
  const Meaning* usual = Find(TheColumnVocabulary().meanings, key);
  return recent_[std::string(name)] = given ? Meaning{*given, 0} : usual ? *usual : ByWords(name);
}

bool IsListed(std::string_view key, std::string_view list, const ColumnKeys& table) {
  const auto* beside = Find(*Find(TheColumnVocabulary().lists, list), key);
  return beside && std::ranges::any_of(*beside, [&](const std::string& other) {
           return other == key || table.contains(other);
         });
}

bool MentionsScore(std::string_view text) {
  std::string words = Words(text);
  std::ranges::replace_if(
      words, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return std::ranges::any_of(Split(words, ' '),
                             [](auto word) { return IsListed(word, "score word"); });
}

std::string RoleHint(std::string_view column, std::string_view roles) {
  if (roles.empty())
    return fmt::format("pass it over with `columns=\"{}=ignore\"`", Excerpt(column));
  return fmt::format("say what it holds with `columns=\"{}=ROLE\"`, where ROLE is {} or ignore",
                     Excerpt(column), fmt::join(Split(roles, ' '), ", "));
}

}  // namespace placegraph
