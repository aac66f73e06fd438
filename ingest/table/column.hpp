#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/table/column_names.hpp"

namespace placegraph {

// A summary of a column's cells, without those that are missing.
struct ColumnStats {
  enum Kind : unsigned {
    kWhole = 1 << 0,
    kDecimal = 1 << 1,
    kYes = 1 << 2,
    kNo = 1 << 3,
    kWord = 1 << 4,
    kPictureFile = 1 << 5,
    kVideoFile = 1 << 6,
    kNames = 1 << 7,        // With separators between them.
    kBracketed = 1 << 8,    // A list or a dict.
    kNumberList = 1 << 9,   // Also has one of the two above.
    kRegions = 1 << 10,     // A JSON list of records.
    kInnerScore = 1 << 11,  // Bracketed, and mentions a score.

    kNumber = kWhole | kDecimal,
    kYesNo = kYes | kNo,
  };

  void Add(std::string_view cell);

  bool Has(unsigned some) const { return (kinds & some) != 0; }
  bool Only(unsigned some) const { return filled > 0 && (kinds & ~some) == 0; }
  bool Within(double low, double high) const { return Only(kNumber) && min >= low && max <= high; }

  size_t filled = 0;
  unsigned kinds = 0;
  std::string first;
  bool is_constant = true;

  // Of the numbers, in the order of the rows.
  double min = HUGE_VAL, max = -HUGE_VAL, last = 0;
  bool always_rises = true;
  bool never_falls = true;
};

struct Column {
  Column(std::string_view heading, const ColumnNames& names);

  bool Is(std::initializer_list<Role> roles) const { return Meaning{role}.Is(roles); }
  // Whether a list in columns.txt has its name, and the user has not said what it holds.
  bool IsIn(std::string_view list, const ColumnKeys& table = {}) const {
    return !meaning.is_given() && IsListed(key, list, table);
  }
  // Whether its name is also an object's, as with a frame, a box or a house number.
  bool may_name_object() const { return IsIn("thing too"); }

  std::string name;
  std::string key;  // The name's SpellingKey.
  Meaning meaning;  // By the name alone.
  ColumnStats values;

  Role role;                 // In this table.
  bool is_doubtful = false;  // Its name does not settle its role, whatever it holds.
  bool is_fixed = false;     // An observation has been emitted that relies on the role.

  // Its cells, compared within each image.
  size_t agreements = 0;
  size_t conflict_line = 0;
};
using Columns = std::vector<Column>;

// The best-ranked column that has one of the roles, or null.
template <typename MaybeConstColumns>
auto* Best(MaybeConstColumns& columns, std::initializer_list<Role> roles) {
  decltype(columns.data()) best = nullptr;
  for (auto& column : columns) {
    if (column.Is(roles) && (!best || column.meaning.rank < best->meaning.rank)) best = &column;
  }
  return best;
}

// Whether the built-in resolver has the name.
bool IsKnownObject(std::string_view name);

}  // namespace placegraph
