#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/core/input.hpp"
#include "ingest/table/column_names.hpp"

namespace placegraph {

// How many lines of other text may stand above the data.
inline constexpr size_t kMaxTitleLines = 30;

struct Header {
  // The best-ranked column whose name gives it one of the roles.
  std::optional<size_t> Column(std::initializer_list<Role> roles) const;

  char separator = ',';
  std::vector<std::string> names;
  std::vector<Meaning> meanings;
  size_t end = 0;  // The bytes from where the search began to the first row.
};

bool IsHeader(std::string_view line, const ColumnNames& names);
// Stricter, for where a word such as "Classes" is more likely a heading.
bool IsWideHeader(std::string_view line, const ColumnNames& names);

// The likeliest header among the first lines, which may hold a title. Consumes nothing.
std::optional<Header> FindHeader(Input& input, const ColumnNames& names);

// The first line that has text, whatever its names are.
std::optional<Header> FirstLineAsHeader(Input& input, const ColumnNames& names);

}  // namespace placegraph
