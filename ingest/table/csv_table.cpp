// CSV and TSV: finds the header, and passes on the rows that are data.
#include <algorithm>

#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/readers.hpp"
#include "ingest/table/csv.hpp"
#include "ingest/table/header.hpp"
#include "ingest/table/table.hpp"

namespace placegraph {
namespace {

// Files that were joined repeat their header, and people add lines of dashes.
bool IsData(const std::vector<std::string>& cells, const Header& header) {
  return !std::ranges::equal(cells, header.names, EqualNoCase) &&
         std::ranges::any_of(cells, [](const std::string& cell) {
           return cell.find_first_not_of("-=") != std::string::npos;
         });
}

void CheckWidth(const std::vector<std::string>& cells, const Header& header, bool may_overflow) {
  const size_t width = header.names.size();
  const bool too_many =
      !may_overflow && cells.size() > width &&
      std::any_of(cells.begin() + width, cells.end(), [](auto& cell) { return !cell.empty(); });
  if (too_many || (cells.size() == 1 && width > 1 && !header.names[1].empty())) {
    Fail(kBadInput, "the row has {} and the header has {}{}", Plural(cells.size(), "field"), width,
         too_many
             ? fmt::format("; put quotes around a value that has \"{}\" in it", header.separator)
             : "");
  }
}

void AddRows(CsvRows& rows, const Header& header, Table& table, ReadContext& context) {
  const size_t last = header.names.size() - 1;
  // A list that was typed without quotes runs on past its column.
  const bool may_overflow = header.meanings[last].role == Role::kList;
  std::vector<Cell> cells;
  std::string last_cell;
  while (rows.Next()) {
    if (!IsData(rows.cells(), header)) continue;
    if (!context.log.Try(rows.line(), [&] { CheckWidth(rows.cells(), header, may_overflow); }))
      continue;
    last_cell = rows.Cell(last);
    for (size_t column = last + 1; column < rows.cells().size(); ++column) {
      if (!rows.Cell(column).empty()) last_cell.append("\n").append(rows.Cell(column));
    }
    cells.clear();
    for (size_t column = 0; column <= last && column < rows.cells().size(); ++column) {
      const std::string_view text = column == last ? last_cell : rows.Cell(column);
      if (!text.empty() && table.Wants(column)) cells.push_back({column, text});
    }
    table.AddRow(rows.line(), cells);
  }
}

}  // namespace

void ReadTable(Input& input, ReadContext& context) {
  auto header = FindHeader(input, context.columns);
  if (header) {
    input.Consume(header->end);
  } else if (context.file.in_folder) {
    throw NotAnnotations("");
  } else if (header = FirstLineAsHeader(input, context.columns); !header) {
    return;
  } else if (header->names.empty() || std::ranges::any_of(header->names, [](auto& name) {
               return ParseNumber(name).has_value();
             })) {
    throw NotAnnotations("the table has no header; name its columns, such as image, scene, object");
  }
  Table table(input, context, input.next_line() - 1, kTable, "a table");
  for (const std::string& name : header->names) table.AddColumn(name);
  CsvRows rows(input, header->separator, header->names.size());
  try {
    AddRows(rows, *header, table, context);
  } catch (const BrokenRow&) {
    if (context.options.skip_bad) table.Finish(/*is_whole_file=*/true);
    context.log.SetLine(rows.line());
    throw;
  }
  table.Finish(/*is_whole_file=*/true);
}

}  // namespace placegraph
