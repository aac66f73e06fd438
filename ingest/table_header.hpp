#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/input.hpp"

namespace placegraph {

// How many lines of other text may stand above the data.
inline constexpr size_t kMaxTitleLines = 30;

// What a column holds. A column with a name of no meaning to us may count an object of that name.
enum class Role { kId, kScene, kObject, kList, kCount, kScore, kTime, kBox, kNote, kUnknown };

struct Header {
  // Of the columns that could play the role, the one with the plainest name for it.
  std::optional<size_t> Column(Role role) const { return best[static_cast<size_t>(role)]; }
  bool Has(Role role) const { return Column(role).has_value(); }

  char separator = ',';
  std::vector<std::string> names;
  std::vector<std::string> keys;  // The names' SpellingKeys.
  std::vector<Role> roles;
  std::array<std::optional<size_t>, static_cast<size_t>(Role::kUnknown) + 1> best;
  size_t end = 0;  // The bytes from where the search began to the first row.
};

bool IsHeader(std::string_view line);
// Stricter, for where a word such as "Classes" is more likely a heading.
bool IsWideHeader(std::string_view line);

// The likeliest header among the first lines, which may hold a title. Consumes nothing.
std::optional<Header> FindHeader(Input& input);

// The first line that has text, whatever its names are.
std::optional<Header> FirstLineAsHeader(Input& input);

}  // namespace placegraph
