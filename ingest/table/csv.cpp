#include "ingest/table/csv.hpp"

#include <algorithm>
#include <new>

#include "graph/base/fail.hpp"
#include "ingest/core/values.hpp"

namespace placegraph {

CsvSplitter::CsvSplitter(char separator) {
  csv_init(&parser_, CSV_REPALL_NL);
  csv_set_delim(&parser_, separator);
  csv_set_blk_size(&parser_, 1 << 12);
}

CsvSplitter::~CsvSplitter() { csv_free(&parser_); }

bool CsvSplitter::Feed(std::string_view line) {
  if (row_ended_) cells_.clear();
  // A stray quote, as in `32" tv`, is text, unless it may pair with one from an earlier line.
  csv_set_opts(&parser_, row_ended_ ? CSV_REPALL_NL : CSV_REPALL_NL | CSV_STRICT);
  row_ended_ = false;
  const auto on_cell = [](void* text, size_t size, void* self) {
    auto& cells = static_cast<CsvSplitter*>(self)->cells_;
    if (cells.size() <= kMaxColumns) cells.emplace_back(Strip({static_cast<char*>(text), size}));
  };
  const auto on_row = [](int, void* self) { static_cast<CsvSplitter*>(self)->row_ended_ = true; };
  for (const std::string_view text : {line, std::string_view("\n")}) {
    if (csv_parse(&parser_, text.data(), text.size(), on_cell, on_row, this) != text.size()) {
      if (is_broken()) return false;
      throw std::bad_alloc();
    }
  }
  return row_ended_;
}

// Two stray quotes make valid CSV of the rows between them. Prose has spaces after its commas.
bool CsvRows::ContainsRows(std::string_view cell) const {
  if (width_ < 2 || cell.starts_with('[') || cell.starts_with('{')) return false;
  size_t line_ends = 0, separators = 0;
  for (size_t i = 0; i + 1 < cell.size(); ++i) {
    line_ends += cell[i] == '\n' && cell[i + 1] != '\n';
    separators += cell[i] == separator_ && cell[i + 1] != ' ';
  }
  return line_ends > 0 && separators >= line_ends * (width_ - 1);
}

bool CsvRows::Next() {
  const auto left_open = [&] {
    return BrokenRow(fmt::format("the quote that opens on line {} is never closed", line_));
  };
  for (;;) {
    line_ = input_.next_line();
    auto line = input_.NextLine();
    if (!line) return false;
    for (size_t bytes = 0; !splitter_.Feed(*line);) {
      bytes += line->size() + 1;
      line = bytes > kMaxLineBytes || splitter_.is_broken() ? std::nullopt : input_.NextLine();
      if (!line) throw left_open();
    }
    if (input_.line() > line_ &&
        std::ranges::any_of(cells(), [&](auto& cell) { return ContainsRows(cell); })) {
      throw left_open();
    }
    if (cells().size() > kMaxColumns) {
      Fail(kBadInput, "the row on line {} is past the limit of {} columns", line_, kMaxColumns);
    }
    const auto filled = std::ranges::count_if(cells(), [](auto& cell) { return !cell.empty(); });
    // "#12,kitchen,sink" is a row about image 12.
    const bool is_comment = IsComment(Cell(0)) && (filled == 1 || Cell(0).starts_with("# "));
    if (filled > 0 && !is_comment) return true;
  }
}

}  // namespace placegraph
