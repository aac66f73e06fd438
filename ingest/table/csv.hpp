#pragma once

#include <csv.h>

#include <string>
#include <string_view>
#include <vector>

#include "ingest/core/input.hpp"
#include "placegraph/error.hpp"

namespace placegraph {

inline constexpr size_t kMaxColumns = 100'000;

// A row whose end cannot be found, so that nothing after it can be trusted.
class BrokenRow : public Error {
 public:
  explicit BrokenRow(const std::string& cause) : Error(Kind::kBadInput, cause) {}
};

// Splits lines into cells, without their quotes and the spaces around them.
class CsvSplitter {
 public:
  explicit CsvSplitter(char separator);
  CsvSplitter(const CsvSplitter&) = delete;
  CsvSplitter& operator=(const CsvSplitter&) = delete;
  ~CsvSplitter();

  // False if the row goes on in the next line, inside quotes. Keeps one cell past kMaxColumns.
  bool Feed(std::string_view line);

  // Whether a quote that spans lines has ended in the middle of a cell.
  bool is_broken() const { return parser_.status == CSV_EPARSE; }

  const std::vector<std::string>& cells() const { return cells_; }

 private:
  csv_parser parser_ = {};
  std::vector<std::string> cells_;
  bool row_ended_ = true;
};

// A table's rows, without the empty ones and comments.
class CsvRows {
 public:
  // `width` is the number of cells in a whole row.
  CsvRows(Input& input, char separator, size_t width)
      : input_(input), splitter_(separator), separator_(separator), width_(width) {}

  // False at the end. Throws kBadInput past a limit, and BrokenRow for a quote that is left open.
  bool Next();

  const std::vector<std::string>& cells() const { return splitter_.cells(); }
  // Empty past the row's end.
  std::string_view Cell(size_t column) const {
    return column < cells().size() ? cells()[column] : std::string_view();
  }
  size_t line() const { return line_; }

 private:
  bool ContainsRows(std::string_view cell) const;

  Input& input_;
  CsvSplitter splitter_;
  char separator_;
  size_t width_;
  size_t line_ = 0;
};

}  // namespace placegraph
