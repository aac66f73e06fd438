#pragma once

#include <csv.h>

#include <string>
#include <string_view>
#include <vector>

#include "ingest/input.hpp"

namespace placegraph {

inline constexpr size_t kMaxColumns = 100'000;

// Splits lines into cells, without their quotes and the spaces around them.
class CsvSplitter {
 public:
  explicit CsvSplitter(char separator, char quote = '"');
  CsvSplitter(const CsvSplitter&) = delete;
  CsvSplitter& operator=(const CsvSplitter&) = delete;
  ~CsvSplitter();

  // False if the row goes on in the next line, inside quotes. Keeps one cell past kMaxColumns.
  bool Feed(std::string_view line);

  const std::vector<std::string>& cells() const { return cells_; }

 private:
  csv_parser parser_ = {};
  std::vector<std::string> cells_;
  bool row_ended_ = true;
};

// A table's rows, without the empty ones and comments.
class CsvRows {
 public:
  CsvRows(Input& input, char separator) : input_(input), splitter_(separator) {}

  // False at the end. Throws kBadInput past a limit, and for a quote that is never closed.
  bool Next();

  const std::vector<std::string>& cells() const { return splitter_.cells(); }
  // Empty past the row's end.
  std::string_view Cell(size_t column) const {
    return column < cells().size() ? cells()[column] : std::string_view();
  }
  size_t line() const { return line_; }

 private:
  Input& input_;
  CsvSplitter splitter_;
  size_t line_ = 0;
};

}  // namespace placegraph
