#include "ingest/csv.hpp"

#include <algorithm>
#include <new>

#include "graph/fail.hpp"
#include "ingest/values.hpp"

namespace placegraph {

CsvSplitter::CsvSplitter(char separator, char quote) {
  csv_init(&parser_, CSV_REPALL_NL);
  csv_set_delim(&parser_, separator);
  csv_set_quote(&parser_, quote);
  csv_set_blk_size(&parser_, 1 << 12);
}

CsvSplitter::~CsvSplitter() { csv_free(&parser_); }

bool CsvSplitter::Feed(std::string_view line) {
  if (row_ended_) cells_.clear();
  row_ended_ = false;
  const auto on_cell = [](void* text, size_t size, void* self) {
    auto& cells = static_cast<CsvSplitter*>(self)->cells_;
    if (cells.size() <= kMaxColumns) cells.emplace_back(Tidy({static_cast<char*>(text), size}));
  };
  const auto on_row = [](int, void* self) { static_cast<CsvSplitter*>(self)->row_ended_ = true; };
  for (const std::string_view text : {line, std::string_view("\n")}) {
    if (csv_parse(&parser_, text.data(), text.size(), on_cell, on_row, this) != text.size()) {
      throw std::bad_alloc();
    }
  }
  return row_ended_;
}

bool CsvRows::Next() {
  for (;;) {
    line_ = input_.next_line();
    auto line = input_.NextLine();
    if (!line) return false;
    for (size_t bytes = 0; !splitter_.Feed(*line);) {
      bytes += line->size() + 1;
      line = bytes > kMaxLineBytes ? std::nullopt : input_.NextLine();
      if (!line) Fail(kBadInput, "the quote that opens on line {} is never closed", line_);
    }
    if (cells().size() > kMaxColumns) {
      Fail(kBadInput, "the row on line {} is past the limit of {} columns", line_, kMaxColumns);
    }
    const auto filled = std::ranges::count_if(cells(), [](auto& cell) { return !cell.empty(); });
    // "#12,kitchen,sink" is a row about image 12.
    const bool is_remark = IsRemark(Cell(0)) && (filled == 1 || Cell(0).starts_with("# "));
    if (filled > 0 && !is_remark) return true;
  }
}

}  // namespace placegraph
