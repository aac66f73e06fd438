#include "ingest/table/layout.hpp"

#include "ingest/core/values.hpp"
#include "ingest/table/cells.hpp"

namespace placegraph {
namespace {

using enum Role;
using enum ColumnStats::Kind;

bool StartsWithCount(const Column& column) {
  const std::string& first = column.values.first;
  return !first.empty() && (ParseNumber(first) || YesNoInCell(first));
}

// Whether the heading can only mean a column of objects.
bool IsSurelyObject(const Column& column) {
  return column.meaning.is_given() || column.IsIn("only objects");
}

bool HasDetections(const Columns& columns) {
  return std::ranges::any_of(columns, [](const Column& column) {
    return column.Is({kGeometry, kCount, kScore, kPercent}) &&
           !(column.may_name_object() && column.values.Only(kWhole | kYesNo));
  });
}

// Columns of equal rank all stay; CheckColumns() refuses them where there can be only one.
void KeepBest(Columns& columns, std::initializer_list<Role> roles, Role others) {
  const Column* best = Best(columns, roles);
  for (Column& column : columns) {
    if (column.Is(roles) && column.meaning.rank > best->meaning.rank) column.role = others;
  }
}

// Corrects what the names suggest.
void RolesByValues(Columns& columns) {
  const bool has_objects = std::ranges::any_of(columns, [](const Column& column) {
    return column.meaning.Is({kObject, kList}) && column.values.filled > 0;
  });
  const bool has_rows =
      std::ranges::any_of(columns, [](auto& each) { return each.values.filled > 0; });
  ColumnKeys keys;
  for (const Column& column : columns) keys.insert(column.key);
  for (Column& column : columns) {
    const ColumnStats& values = column.values;
    column.role = column.IsIn("harmless", keys) ? kIgnored : column.meaning.role;
    column.is_doubtful = column.IsIn("doubtful", keys) && !column.IsIn("not doubtful", keys);
    const bool may_be_empty =
        column.Is({kObject}) ? !has_objects : column.Is({kList, kUnknown, kCounted, kGeometry});
    if (values.filled == 0 && has_rows && !may_be_empty) column.role = kIgnored;
    if (column.meaning.is_given()) continue;
    const bool numbers_rows = values.Only(kWhole) && values.always_rises && values.filled > 2;
    if (numbers_rows && column.IsIn("row number too")) column.role = kUnknown;
    if (column.key.empty())
      column.role = values.Has(~kWhole) ? kUnknown : kSerial;  // pandas' index.
    if (values.Has(kRegions) && (column.Is({kObject}) || (column.Is({kUnknown}) && !has_objects))) {
      column.role = kList;
    }
  }
  const bool has_frames = Best(columns, {kFrame, kTime});
  const Column* time = Best(columns, {kTime});
  for (Column& column : columns) {
    if (column.meaning.is_given()) continue;
    const bool names_videos = has_frames && column.values.Has(kVideoFile) &&
                              column.Is({kImage, kId, kProperty, kUnknown});
    // In ROS, a frame's id names the camera.
    const bool names_sensor = time && !time->values.is_constant && column.Is({kFrame}) &&
                              column.values.is_constant && column.values.Only(kWord);
    if (names_videos || names_sensor) column.role = kVideo;
    if (column.values.Only(kPictureFile) &&
        (column.Is({kId}) || column.IsIn("image too") ||
         (column.Is({kProperty, kUnknown}) && !Best(columns, {kImage, kId, kFrame, kTime})))) {
      column.role = kImage;
    }
  }
}

Layout ChooseLayout(const Columns& columns) {
  const Column *object = Best(columns, {kObject}), *list = Best(columns, {kList});
  const auto counting = std::ranges::count_if(columns, [](const Column& column) {
    const bool may_be_object = column.may_name_object() && column.Is({kGeometry, kVideo});
    return (column.Is({kUnknown}) || may_be_object) && StartsWithCount(column);
  });
  if (Best(columns, {kCounted})) return Layout::kObjectColumns;
  if (list && list->meaning.is_given()) return Layout::kLists;
  if (object && IsSurelyObject(*object)) return Layout::kObjectRows;
  const bool has_object_rows = object && (HasDetections(columns) || counting < 2);
  // A number under `objects` is a class, unless other columns say what it is the total of.
  if (list && !(list->values.Only(kWhole) && (has_object_rows || counting >= 2)))
    return Layout::kLists;
  if (has_object_rows) return Layout::kObjectRows;
  return counting > 0 ? Layout::kObjectColumns : Layout::kNoObjects;
}

// `name` is the image's if nothing else names that, and the objects are surely elsewhere.
void ChooseName(Columns& columns, Layout layout) {
  const auto name = std::ranges::find_if(
      columns, [](auto& column) { return column.Is({kObject}) && column.IsIn("image too"); });
  if (name == columns.end() || Best(columns, {kImage, kId, kFrame})) return;
  if (layout != Layout::kObjectRows) {
    name->role = kImage;
  } else if (IsSurelyObject(*Best(columns, {kObject}))) {
    name->role = Best(columns, {kScore, kPercent, kTime}) ? kUnknown : kImage;
  } else {
    name->is_doubtful = true;
  }
}

// Trackers and databases number their objects under `id`.
void ChooseId(Columns& columns) {
  Column* id = Best(columns, {kId});
  if (!id) return;
  const bool is_number = id->values.Only(kWhole), has_detections = HasDetections(columns);
  if (Best(columns, {kImage}) || (Best(columns, {kTime}) && is_number && has_detections)) {
    id->role = kSerial;
  } else if (Best(columns, {kFrame})) {
    id->role = is_number || has_detections ? kSerial : kUnknown;
  }
}

void ChooseForObjectRows(Columns& columns) {
  ChooseId(columns);
  const bool has_names = std::ranges::any_of(
      columns, [](auto& column) { return column.Is({kObject}) && column.values.Has(~kNumber); });
  for (Column& column : columns) {
    // `class_id` says the same as `class_name`.
    if (has_names && column.Is({kObject}) && column.values.Only(kNumber) && !IsSurelyObject(column))
      column.role = kIgnored;
    if (column.Is({kList}) && !column.values.Has(~kWhole)) column.role = kProperty;  // A total.
  }
  // `prediction` may not say the same as `label`. CheckColumns() refuses two columns of objects.
  const Column* best = Best(columns, {kObject});
  for (Column& column : columns) {
    if (column.Is({kObject}) && column.meaning.rank > best->meaning.rank && !column.is_doubtful &&
        !best->is_doubtful)
      column.role = kIgnored;
  }
}

void ChooseForLists(Columns& columns) {
  const uint16_t rank = Best(columns, {kList})->meaning.rank;
  for (Column& column : columns) {
    // Beside `objects`, a column of `labels` says the same again; `object2` does not.
    const bool repeats = column.Is({kList}) && column.meaning.rank > rank &&
                         !column.values.Has(kRegions) && column.key.back() > '9';
    if (repeats || column.Is({kObject})) column.role = kIgnored;
  }
}

void ChooseForObjectColumns(Columns& columns) {
  const Column* best = Best(columns, {kImage, kId, kFrame});
  for (Column& column : columns) {
    const bool holds_counts = column.values.filled == 0 || StartsWithCount(column);
    const bool may_count = column.Is({kUnknown}) || (column.may_name_object() && &column != best);
    if (may_count && holds_counts && !column.key.empty()) {
      column.role = kCounted;
    } else if (column.Is({kList, kCount, kScore, kPercent})) {
      column.role = kIgnored;
    }
  }
}

}  // namespace

Layout ChooseRoles(Columns& columns) {
  RolesByValues(columns);
  const Layout layout = ChooseLayout(columns);
  ChooseName(columns, layout);
  if (layout == Layout::kObjectRows) ChooseForObjectRows(columns);
  if (layout == Layout::kLists) ChooseForLists(columns);
  if (layout == Layout::kObjectColumns) ChooseForObjectColumns(columns);
  KeepBest(columns, {kImage, kId}, kProperty);
  for (const Role role : {kFrame, kTime, kScene}) KeepBest(columns, {role}, kProperty);
  KeepBest(columns, {kCount}, kUnknown);
  KeepBest(columns, {kScore, kPercent}, kIgnored);
  return layout;
}

}  // namespace placegraph
