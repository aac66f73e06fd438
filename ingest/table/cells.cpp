#include "ingest/table/cells.hpp"

#include <algorithm>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/labels.hpp"
#include "ingest/core/values.hpp"
#include "ingest/table/column_names.hpp"
#include "ingest/table/csv.hpp"

namespace placegraph {
namespace {

// NumPy prints a list with spaces alone between its items: ['bed' 'lamp'], [59 56].
bool IsSpaced(std::string_view items) {
  items = Trim(items);
  if (!items.starts_with('\'') && !items.starts_with('"'))
    return items.find_first_not_of("0123456789.e+- \n") == std::string_view::npos;
  const size_t close = items.find(items.front(), 1);
  if (close == std::string_view::npos) return false;
  const std::string_view rest = Trim(items.substr(close + 1));
  return rest.starts_with('\'') || rest.starts_with('"');
}

}  // namespace

std::string_view Unwrapped(std::string_view text) {
  const size_t open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')') ||
      !(text.starts_with("np.") || IsOneOf(text.substr(0, open), "tensor array")))
    return text;
  text = text.substr(open + 1, text.size() - open - 2);
  text = text.substr(0, std::min(text.find(", device="), text.find(", dtype=")));
  return Unquote(Strip(text));
}

uint32_t CountInCell(std::string_view cell, std::string_view name) {
  const size_t mark = cell.find_first_of(".,");
  if (mark >= 1 && mark <= 3 && cell.size() == mark + 4 && cell[0] != '0' &&
      ParseClassId(cell.substr(0, mark)) && ParseClassId(cell.substr(mark + 1))) {
    Fail(kBadInput,
         "the count of \"{}\" is {}, which may or may not be in thousands; write digits only",
         Excerpt(name), cell);
  }
  if (const auto number = ParseNumber(cell)) return Count(number, name);
  if (const auto yes_no = YesNoInCell(cell)) return *yes_no;
  Fail(kBadInput, "the count of \"{}\" is \"{}\", not a number", Excerpt(name), Excerpt(cell));
}

std::optional<double> NumberInCell(std::string_view cell) {
  if (!cell.ends_with('%')) return ParseNumber(Unwrapped(cell));
  const auto percent = ParseNumber(cell.substr(0, cell.size() - 1));
  return percent ? *percent / 100 : percent;
}

float ScoreInCell(std::string_view cell, std::string_view name, std::string_view column,
                  bool is_percent) {
  std::optional<double> score = NumberInCell(cell);
  if (score && is_percent && !cell.ends_with('%')) *score /= 100;
  if (!is_percent && score > 1 && score <= 100) {
    Fail(kBadInput, "the score of \"{}\" is {}; it must be from 0 to 1, or else {}", Excerpt(name),
         *score, RoleHint(column, "percent"));
  }
  return Score(score, name);
}

std::optional<uint32_t> YesNoInCell(std::string_view cell) {
  if (cell.size() > 5) return std::nullopt;
  if (IsOneOf(cell, "x yes y true ✓ ✔")) return 1;
  if (cell.empty() || IsOneOf(cell, "no n false - – —")) return 0;
  return std::nullopt;
}

bool IsMissing(std::string_view cell) {
  if (cell.empty()) return false;
  // The first character rules out most cells.
  const char first = cell.front();
  if ((first >= '0' && first <= '9') ||
      (first >= 'a' && first <= 'z' && first != 'n' && first != 'i'))
    return false;
  return IsOneOf(cell, "nan na n/a #n/a null inf infinity ? - – —") ||
         (cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?')));
}

bool IsBracketed(std::string_view cell) {
  cell = Unwrapped(cell);
  // A tuple, and not a remark such as "(none)".
  if (cell.starts_with('(') && cell.ends_with(')')) return cell.find_first_of("'\"0123456789") == 1;
  return (cell.starts_with('[') && cell.ends_with(']')) ||
         (cell.starts_with('{') && cell.ends_with('}'));
}

bool HasRecords(std::string_view cell) {
  if (cell.starts_with('[')) return Trim(cell.substr(1)).starts_with('{');
  if (!cell.starts_with('{')) return false;
  // {'bed': 1} has counts, and {bed, lamp} names.
  return std::ranges::any_of(ItemsInCell(cell), [](std::string_view item) {
    return item.find(':') != std::string_view::npos && SplitCount(item).count.empty();
  });
}

std::vector<std::string_view> ItemsInCell(std::string_view cell) {
  const bool is_bracketed = IsBracketed(cell);
  if (is_bracketed) cell = Unwrapped(cell).substr(1, Unwrapped(cell).size() - 2);
  // If there is a semicolon or a bar, commas are part of the names: "sofa, couch; lamp".
  const bool has_stronger = !is_bracketed && cell.find_first_of(";|") != std::string_view::npos;
  const auto split = [&](std::initializer_list<std::string_view> separators) {
    return SplitFields(cell, separators, Quoting::kPython, kMaxColumns + 2);
  };
  auto items = has_stronger ? split({";", "|", "\n"})
                            : split({is_bracketed && IsSpaced(cell) ? " " : ",", "\n"});
  std::ranges::transform(items, items.begin(), Unwrapped);
  CheckLimit(items.size(), kMaxColumns, "a list", "names");
  return items;
}

NameAndCount SplitCount(std::string_view item) {
  const size_t mark = item.find_last_of("=:");
  const bool has_count = mark != std::string_view::npos && ParseNumber(item.substr(mark + 1)) &&
                         !EqualNoCase(Strip(item.substr(0, mark)), "sign");
  if (!has_count) return {Unquote(Strip(item))};
  return {Unquote(Strip(item.substr(0, mark))), Strip(item.substr(mark + 1))};
}

}  // namespace placegraph
