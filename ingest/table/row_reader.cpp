#include "ingest/table/row_reader.hpp"

#include "graph/base/text.hpp"
#include "ingest/table/cells.hpp"
#include "ingest/table/listed.hpp"

namespace placegraph {
namespace {

using enum Role;

// One value for each object. A single object's may have a decimal comma.
std::vector<std::string_view> ValuesFor(size_t objects, std::string_view cell,
                                        const Column& column) {
  auto values = objects == 1 && !IsBracketed(cell) ? std::vector{cell} : ItemsInCell(cell);
  if (values.size() != objects) {
    Fail(kBadInput, "the row has {}, and {} in \"{}\"; give one for each, or {}",
         Plural(objects, "object"), Plural(values.size(), "value"), Excerpt(column.name),
         RoleHint(column.name, ""));
  }
  return values;
}

}  // namespace

void RowReader::Read(const Row& row, const Columns& columns) {
  objects_.clear();
  scene_ = unreadable_time_ = {};
  time_.reset();
  Cell count = {}, score = {};
  row.ForEachCell([&](size_t at, std::string_view text) {
    const Column& column = columns[at];
    if (column.role == kCounted) {
      if (const uint32_t number = CountInCell(text, column.name)) AddNamed(column.name, number);
    } else if (column.Is({kObject, kList})) {
      AddObjects(text, column.role == kList);
    } else if (column.role == kCount) {
      count = {at, text};
    } else if (column.Is({kScore, kPercent})) {
      score = {at, text};
    } else if (column.role == kScene && !IsMissing(text)) {
      scene_ = text;
    } else if (column.role == kTime && !(time_ = ParseTime(text))) {
      if (column.key == "t") Fail(kBadInput, "t is \"{}\", not a number of seconds", Excerpt(text));
      unreadable_time_ = text;
    }
  });
  if (objects_.empty()) {
    if (NumberInCell(score.text) > 0 && Best(columns, {kObject}))
      Fail(kBadInput, "the row has a score, but names no object");
    return;
  }
  if (!count.text.empty()) SetCounts(count.text, columns[count.column]);
  if (!score.text.empty()) SetScores(score.text, columns[score.column]);
}

void RowReader::AddNamed(std::string_view name, uint32_t count) {
  name = context_.classes.Name(Unwrapped(name));
  if (name.find("\":") != std::string_view::npos || name.find("':") != std::string_view::npos ||
      name.starts_with('{') || name.starts_with("[\"") || name.starts_with("['") ||
      name.starts_with("tensor(")) {
    Fail(kBadInput, "`{}` is a piece of JSON, not an object's name", Excerpt(name));
  }
  // As in "desk (0.91)", or the pieces of Python's ('desk', 0.91).
  if (const std::string_view last = name.substr(name.find_last_of("( ") + 1);
      name.starts_with("('") || name.starts_with("(\"") ||
      (last.starts_with("0.") && ParseNumber(last.substr(0, last.find(')'))))) {
    Fail(kBadInput, "`{}` seems to have a score in it; give scores in a column of their own",
         Excerpt(name));
  }
  if (name.starts_with('-') && ParseNumber(name)) Fail(kBadInput, "{} is not a class id", name);
  objects_.push_back({std::string(name), count});
}

void RowReader::AddObjects(std::string_view cell, bool is_list) {
  if (IsMissing(cell)) return;
  if (HasRecords(cell)) {
    for (const ListedObject& listed :
         ReadRegions(parser_.ParseUnpadded(std::string(cell)), context_)) {
      objects_.push_back({std::string(listed.name), listed.count, listed.score});
    }
  } else if (is_list || IsBracketed(cell)) {
    for (const std::string_view item : ItemsInCell(cell)) {
      const auto [name, count] = SplitCount(item);
      AddNamed(name, count.empty() ? 1 : CountInCell(count, name));
    }
  } else {
    AddNamed(cell, 1);
  }
}

void RowReader::SetCounts(std::string_view cell, const Column& column) {
  if (objects_.size() > 1 && ParseClassId(cell)) return;  // Their total.
  const auto counts = ValuesFor(objects_.size(), cell, column);
  for (size_t i = 0; i < counts.size(); ++i)
    objects_[i].count = CountInCell(counts[i], objects_[i].name);
}

void RowReader::SetScores(std::string_view cell, const Column& column) {
  const auto scores = ValuesFor(objects_.size(), cell, column);
  for (size_t i = 0; i < scores.size(); ++i) {
    objects_[i].score =
        ScoreInCell(scores[i], objects_[i].name, column.name, column.role == kPercent);
  }
}

}  // namespace placegraph
