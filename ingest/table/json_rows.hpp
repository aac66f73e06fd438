#pragma once

#include <deque>
#include <string>
#include <vector>

#include "graph/base/hash.hpp"
#include "ingest/json/value.hpp"
#include "ingest/table/table.hpp"

namespace placegraph {

// A table whose rows are JSON records, and whose columns are their keys.
class JsonRows {
 public:
  // Whether a first record shows a table of objects, rather than some other program's data.
  static bool IsRow(Json record, const ReadContext& context);
  // Whether it has keys that could say which image it is from, or that have no known meaning.
  static bool HasExtraKeys(Json record, const ReadContext& context);

  JsonRows(Input& input, ReadContext& context, size_t line);

  void Add(Json record, size_t line);
  void Finish(bool is_whole_file) { table_.Finish(is_whole_file); }

  size_t first_line() const { return table_.line(); }

 private:
  std::string_view CellText(Json value, Meaning meaning);

  ReadContext& context_;
  Table table_;
  NameMap<size_t> column_of_key_;
  bool has_images_ = false;
  std::deque<std::string> texts_;
  std::vector<Cell> cells_;
};

}  // namespace placegraph
