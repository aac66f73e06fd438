#include "ingest/table/stated_table.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/values.hpp"
#include "ingest/table/csv.hpp"
#include "ingest/table/header.hpp"

namespace placegraph {
namespace {

using enum Role;

constexpr std::string_view kEveryPlace = "*";
constexpr double kDefaultPercent = 70;
constexpr std::pair<std::string_view, double> kFrequencies[] = {
    {"always", 95}, {"usually", 80}, {"often", 50}, {"sometimes", 20}, {"rarely", 5}, {"never", 0}};

struct Row {
  std::string place;
  std::vector<std::string> objects;
  double frequency = kDefaultPercent;
  bool is_bare_number = false;  // It may be a fraction, if all such are.
};

ColumnNames Names() {
  std::map<std::string, std::string> roles = {{"places", "scene"},
                                              {"rooms", "scene"},
                                              {"scenes", "scene"},
                                              {"thing", "object"},
                                              {"things", "objects"}};
  for (const char* name : {"how often", "often", "frequency", "chance", "share", "percent", "%"})
    roles[name] = "percent";
  return ColumnNames(roles);
}

void ReadFrequency(std::string_view cell, Row& row) {
  if (cell.empty()) return;
  const auto* const word = std::ranges::find_if(
      kFrequencies, [&](auto each) { return each.first == BareLetters(cell); });
  const bool has_sign = cell.ends_with('%');
  const std::optional<double> number =
      word != std::end(kFrequencies)
          ? word->second
          : ParseNumber(Strip(cell.substr(0, cell.size() - (has_sign ? 1 : 0))));
  if (!number || *number < 0 || *number > 100) {
    Fail(kBadInput,
         "\"{}\" is not how often: give a percentage, or always, usually, often, sometimes, rarely "
         "or never",
         Excerpt(cell));
  }
  row.frequency = *number;
  row.is_bare_number = word == std::end(kFrequencies) && !has_sign;
}

std::vector<std::string> SplitObjects(std::string cell) {
  for (const auto* mark : {",", "|", "\n", "、", "，", "；"})
    cell = ReplaceAll(std::move(cell), mark, ";");
  std::vector<std::string> objects;
  for (const std::string_view piece : Split(cell, ';')) {
    const std::string_view object = Strip(piece);
    if (object.empty()) continue;
    if (object.find_first_not_of("0123456789.% ") == std::string_view::npos ||
        object.find('=') != std::string_view::npos)
      Fail(kBadInput, "\"{}\" is no name of a thing; how often goes in a column named percent",
           Excerpt(object));
    CheckObject({objects.emplace_back(object)});
  }
  return objects;
}

std::vector<Row> ReadRows(Input& input, size_t& line) {
  const std::optional<Header> header = FindHeader(input, Names());
  const auto place = header ? header->Column({kScene}) : std::nullopt;
  const auto objects = header ? header->Column({kObject, kList}) : std::nullopt;
  if (!place || !objects)
    Fail(kBadInput, "expected a header with the columns place, things and, if you like, percent");
  const std::optional<size_t> frequency = header->Column({kPercent, kScore});
  // Left unread, a column of frequencies would make every thing equally common.
  std::vector<size_t> unread;
  for (size_t column = 0; column < header->names.size(); ++column) {
    const Meaning meaning = header->meanings[column];
    if (column == *place || column == *objects || column == frequency || meaning.role == kIgnored)
      continue;
    if (!frequency || header->names[column].empty() ||
        meaning.Is({kScene, kObject, kList, kPercent, kScore}))
      unread.push_back(column);
  }
  input.Consume(header->end);
  std::vector<Row> rows;
  size_t names = 0;
  for (CsvRows table(input, header->separator, header->names.size());
       line = input.next_line(), table.Next();) {
    line = table.line();
    for (const size_t column : unread) {
      if (table.Cell(column).empty()) continue;
      Fail(kBadInput,
           "what does the column \"{}\" hold? There may be one each of place, things and percent, "
           "and any of notes",
           Excerpt(header->names[column]));
    }
    // A spreadsheet saves merged cells as one that is filled and others that are empty.
    Row row = {std::string(table.Cell(*place).empty() && !rows.empty() ? rows.back().place
                                                                       : table.Cell(*place))};
    std::string cell(table.Cell(*objects));
    for (size_t column = header->names.size(); column < table.cells().size(); ++column) {
      if (table.Cell(column).empty()) continue;
      if (*objects + 1 != header->names.size())
        Fail(kBadInput, "the row has more cells than the header; put quotes round its things");
      cell.append(";").append(table.Cell(column));
    }
    row.objects = SplitObjects(std::move(cell));
    if (SceneKey(row.place).empty()) Fail(kBadInput, "the row has no place");
    CheckObservation({"", row.place});
    if (frequency) ReadFrequency(table.Cell(*frequency), row);
    CheckLimit(names += 1 + row.objects.size(), kMaxStatements, "the table", "things");
    rows.push_back(std::move(row));
  }
  return rows;
}

Statements ToStatements(const std::vector<Row>& rows) {
  const bool has_fractions = std::ranges::all_of(
      rows, [](const Row& row) { return !row.is_bare_number || row.frequency <= 1; });
  if (!has_fractions && std::ranges::any_of(rows, [](const Row& row) {
        return row.is_bare_number && row.frequency > 0 && row.frequency < 1;
      }))
    Fail(kBadInput,
         "some numbers are fractions and some are above 1; write all as percentages, with %");
  std::map<std::string, std::string> places;
  for (const Row& row : rows) {
    if (row.place != kEveryPlace && !row.objects.empty())
      places.try_emplace(SceneKey(row.place), row.place);
  }
  if (places.size() > kMaxScenes) Fail(kBadInput, "a graph holds at most {} scenes", kMaxScenes);
  Statements statements;
  const auto add = [&](const Row& row, const std::string& place) {
    const double percent = row.frequency * (has_fractions && row.is_bare_number ? 100 : 1);
    const auto whole = static_cast<uint32_t>(percent > 0 ? std::max(1L, std::lround(percent)) : 0);
    for (const std::string& object : row.objects) statements.push_back({place, object, whole});
    CheckLimit(statements.size(), kMaxStatements, "the table", "things");
  };
  for (const Row& row : rows) {
    if (row.place != kEveryPlace) continue;
    for (const auto& [key, name] : places) add(row, name);
  }
  for (const Row& row : rows) {
    if (row.place != kEveryPlace && !row.objects.empty()) add(row, places.at(SceneKey(row.place)));
  }
  if (statements.empty()) Fail(kBadInput, "the table says of no place what is found there");
  return statements;
}

}  // namespace

Statements ReadStatedTable(const std::filesystem::path& file, const std::string& encoding) {
  Input input(file, encoding);
  size_t line = 1;
  try {
    return ToStatements(ReadRows(input, line));
  } catch (const Error& error) {
    if (error.kind() != kBadInput) throw;
    Fail(kBadInput, "{}:{}: {}", file.string(), line, error.what());
  }
}

}  // namespace placegraph
