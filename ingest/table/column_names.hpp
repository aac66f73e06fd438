#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "graph/base/hash.hpp"

namespace placegraph {

// What a column of a table, or a key of a JSON record, holds.
enum class Role : uint8_t {
  // These say which image a row is about.
  kVideo,
  kImage,
  kFrame,
  kTime,
  kId,  // An image's, a track's or the row's; the other columns tell which.

  kScene,
  kObject,
  kList,
  kCounted,  // How many there are of the object that the column is named after.
  kCount,
  kScore,
  kPercent,

  // These are not used.
  kSerial,    // Tells one object of an image from the others: a track's id, or a row's number.
  kGeometry,  // Where an object lies.
  kIgnored,   // A note or a flag, which neither tells images apart nor says whether it was seen.
  kProperty,  // No score, count or object, but it may tell images apart: a date or a file's size.
  kUnknown,
};

// Of the keys of our own JSON, which come before all other usual names.
inline constexpr uint16_t kNativeRank = 1;

struct Meaning {
  bool Is(std::initializer_list<Role> roles) const {
    return std::ranges::find(roles, role) != roles.end();
  }
  bool is_given() const { return rank == 0; }

  Role role = Role::kUnknown;
  uint16_t rank = UINT16_MAX;  // Lower for a more usual name; 0 if the user has given the role.
};

// The meanings of columns' names, in any spelling. Not for sharing between threads.
class ColumnNames {
 public:
  // As ReadOptions::columns. Throws kBadOption for an unknown role.
  explicit ColumnNames(const std::map<std::string, std::string>& given = {});

  Meaning Of(std::string_view name) const;
  bool has_given() const { return !given_.empty(); }

 private:
  NameMap<Role> given_;
  mutable NameMap<Meaning> recent_;  // JSON repeats its keys in every record.
};

// Whether a list in data/vocabulary/columns.txt has the name, in a table with those columns.
using ColumnKeys = std::set<std::string_view>;
bool IsListed(std::string_view key, std::string_view list, const ColumnKeys& table = {});

// Whether a word such as "conf" or "probability" is part of the text.
bool MentionsScore(std::string_view text);

// The end of a message: how to give the column one of `roles`, which stand between spaces.
std::string RoleHint(std::string_view column, std::string_view roles);

}  // namespace placegraph
