#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// Parsers for a table's cells. Those that take an object's `name` throw kBadInput on failure.
namespace placegraph {

uint32_t CountInCell(std::string_view cell, std::string_view name);
float ScoreInCell(std::string_view cell, std::string_view name, std::string_view column,
                  bool is_percent);

// 0.8 for "0.8", "0,8" or "80%".
std::optional<double> NumberInCell(std::string_view cell);

// 1 for a tick such as "x" or "yes", and 0 for "no" or a dash.
std::optional<uint32_t> YesNoInCell(std::string_view cell);

// How programs and people write that there is no value: "NaN", "n/a", "#DIV/0!", a dash.
bool IsMissing(std::string_view cell);

// The value in what NumPy or PyTorch prints, such as np.str_('bed') or tensor(56.); else the text.
std::string_view Unwrapped(std::string_view text);

bool IsBracketed(std::string_view cell);

// Whether it starts as JSON that describes objects, as labelling tools write their regions.
bool HasRecords(std::string_view cell);

// The items of "bed, lamp", "bed; pillow=2", or a list or dict as Python prints it.
std::vector<std::string_view> ItemsInCell(std::string_view cell);

struct NameAndCount {
  std::string_view name;
  std::string_view count;  // Empty if the item has none.
};
NameAndCount SplitCount(std::string_view item);

}  // namespace placegraph
