#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ingest/sink.hpp"

// What a table's cells say. Those that name an object throw kBadInput for what they cannot read.
namespace placegraph {

uint32_t CountInCell(std::string_view cell, std::string_view name);
float ScoreInCell(std::string_view cell, std::string_view name);

// 1 for a tick such as "x" or "yes", and 0 for "no" or a dash.
std::optional<uint32_t> MarkInCell(std::string_view cell);

// How programs and people write that there is no value: "NaN", "n/a", "#DIV/0!", a dash.
bool IsMissing(std::string_view cell);

// Adds "bed, lamp", "bed; pillow=2", or a list or dict as Python prints it.
void AddListInCell(std::string_view cell, Sink& sink);

}  // namespace placegraph
