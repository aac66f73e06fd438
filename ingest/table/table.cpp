#include "ingest/table/table.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/values.hpp"
#include "ingest/table/ambiguity.hpp"
#include "ingest/table/csv.hpp"

namespace placegraph {

using enum Role;

Table::Table(Input& input, ReadContext& context, size_t line, Formats formats,
             std::string_view description)
    : input_(input),
      context_(context),
      line_(line),
      formats_(formats),
      description_(description),
      reader_(context) {
  input_.OnCaughtUp([this] { EmitCompleteImages(); });
}

Table::~Table() { input_.OnCaughtUp({}); }

size_t Table::AddColumn(std::string_view name) {
  CheckLimit(columns_.size() + 1, kMaxColumns, "the table", "columns");
  const Column& column = columns_.emplace_back(name, context_.columns);
  wanted_.push_back(!column.Is({kGeometry, kIgnored}) || column.may_name_object());
  return columns_.size() - 1;
}

void Table::AddRow(size_t line, std::span<const Cell> cells) {
  if (IsTotal(cells)) {
    context_.log.Try(line, [&] { context_.log.Skip("row", "a total"); });
    return;
  }
  CheckLimit(rows_.size() + 1, kMaxBufferedRows, "the table", "rows");
  ByteWriter packed;
  for (const auto& [column, text] : cells) {
    columns_[column].values.Add(text);
    packed.Number(column);
    packed.Text(text);
  }
  rows_.emplace_back(line, packed);
  if (++rows_seen_ == 1) SkipIfNotAnnotations();
}

bool Table::IsTotal(std::span<const Cell> cells) {
  const auto first = std::ranges::find_if(cells, [](const Cell& cell) { return cell.text != "-"; });
  if (first == cells.end()) return false;
  // The last two are what pivot tables write, in pandas and in Excel.
  return IsOneOf(first->text, "total totals total: sum subtotal all") ||
         EqualNoCase(first->text, "grand total");
}

// Training logs and camera settings are tables of numbers too, and may be long.
void Table::SkipIfNotAnnotations() const {
  if (!context_.file.in_folder || !context_.options.format.empty()) return;
  Columns columns = columns_;
  const bool has_annotations = Best(columns, {kScene, kCounted});
  const Layout layout = ChooseRoles(columns);
  if (layout == Layout::kObjectColumns && !has_annotations) {
    throw NotAnnotations("", "a table of numbers with no scenes; name it to have it read");
  }
  if (layout == Layout::kNoObjects && !has_annotations) throw NotAnnotations("");
}

void Table::UpdateRoles() {
  std::vector<Role> before;
  for (const Column& column : columns_) before.push_back(column.role);
  const Layout layout = ChooseRoles(columns_);
  if (has_emitted_ && layout != layout_) {
    Fail(kBadInput,
         "the rows up to here have their objects in other columns than the first rows; {}",
         RoleHint("NAME", "object objects counted"));
  }
  layout_ = layout;
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i].is_fixed) columns_[i].role = before[i];
  }
}

// With one score a row, a column of `labels` has one object a row, whatever its name.
bool Table::MergesRows() const {
  const Column* score = Best(columns_, {kScore, kPercent});
  return layout_ == Layout::kObjectRows ||
         (layout_ == Layout::kLists && score && score->values.Only(ColumnStats::kNumber) &&
          !Best(columns_, {kList})->values.Has(ColumnStats::kNames | ColumnStats::kBracketed) &&
          Best(columns_, {kImage, kId, kFrame, kTime}));
}

void Table::EmitCompleteImages() {
  if (rows_.empty() || waits_for_end_) return;
  UpdateRoles();
  const bool merges = MergesRows();
  if (layout_ == Layout::kNoObjects && rows_.size() <= kMaxObjectsPerObservation) return;
  std::vector<std::string> last_key = last_key_;
  const Images images(columns_, rows_, merges, last_key);
  // Only frames that come in order are known to be complete when the next begins.
  const bool is_stream = Best(columns_, {kFrame, kTime}) && (has_emitted_ || images.is_in_order());
  const size_t open_rows = merges ? images.RowsOf(images.size() - 1).size() : 0;
  waits_for_end_ = merges && (!is_stream || open_rows > kMaxObjectsPerObservation);
  if (waits_for_end_ || open_rows == rows_.size()) return;

  Emit(images, images.size() - merges, /*is_whole_file=*/false);
  rows_.erase(rows_.begin(), rows_.end() - open_rows);
  last_key_ = std::move(last_key);
}

void Table::Finish(bool is_whole_file) {
  input_.OnCaughtUp({});
  if (rows_seen_ == 0) SkipIfNotAnnotations();
  UpdateRoles();
  // An empty table of detections with no image column is one empty image.
  const bool is_empty_image = rows_seen_ == 0 && layout_ == Layout::kObjectRows &&
                              Best(columns_, {kScore, kPercent}) &&
                              !Best(columns_, {kVideo, kImage, kId, kFrame, kTime, kScene});
  if (is_empty_image) rows_.emplace_back(line_, ByteWriter());
  const Images images(columns_, rows_, MergesRows(), last_key_);
  Emit(images, images.size(), is_whole_file && MergesRows() && !images.has_key());
}

// Refuses the table, or fixes the roles by which the first `count` images are read.
void Table::FixRoles(const Images& images, size_t count) {
  if (layout_ == Layout::kNoObjects) {
    throw NotAnnotations(fmt::format("the table has no objects; {}; for the one that has them, {}",
                                     ListColumns(columns_),
                                     RoleHint("NAME", "object objects counted")));
  }
  context_.log.SetLine(line_);
  context_.file.Found(formats_, description_);
  const bool merges = MergesRows();
  if (merges) CompareWithinImages(rows_, images, count, columns_);
  CheckColumns(columns_, merges ? Layout::kObjectRows : layout_, images, rows_seen_);
  for (Column& column : columns_) {
    const bool is_unused = column.role >= kSerial || column.role == kObject;
    if (layout_ == Layout::kObjectColumns && is_unused && !has_emitted_ && !column.key.empty() &&
        !column.meaning.is_given()) {
      context_.log.Skip(
          "column",
          column.meaning.role == kUnknown ? "text, not counts" : "not an object, by its name",
          column.name);
    }
    column.is_fixed = column.values.filled > 0;
  }
  if (merges && input_.is_live()) CheckOrder(images, count);
  context_.log.SetLine(0);
}

void Table::Emit(const Images& images, size_t count, bool is_whole_file) {
  FixRoles(images, count);
  // Nothing is emitted from a file with a bad row.
  for (size_t image = 0; image < count && !input_.is_live() && !context_.options.skip_bad;
       ++image) {
    CollectImage(images, image, /*report=*/false);
  }
  has_emitted_ = true;
  for (size_t image = 0; image < count; ++image) {
    if (!CollectImage(images, image, /*report=*/true)) continue;
    const size_t line = rows_[images.RowsOf(image).front()].line();
    // As a row of units under the header.
    if (layout_ == Layout::kObjectRows && images.has_key() && collected_.objects.empty() &&
        !collected_.t && images.Id(image).empty()) {
      context_.log.Try(line, [&] { context_.log.Skip("row", "no image and no object"); });
      continue;
    }
    context_.records.Read(line, [&](Observation& observation) {
      observation.id = images.Id(image);
      if (is_whole_file) context_.records.SetImage("");
      observation.scene = collected_.scene;
      observation.t = collected_.t;
      for (const Object& object : collected_.objects)
        context_.records.Add(object.name, object.count, object.score);
    });
  }
}

void Table::CheckOrder(const Images& images, size_t count) {
  constexpr size_t kMaxRemembered = 100'000;
  if (emitted_.size() > kMaxRemembered) emitted_.clear();
  for (size_t image = 0; image < images.size(); ++image) {
    const auto rows = images.RowsOf(image);
    const bool is_scattered = rows.back() - rows.front() >= rows.size();
    if (emitted_.contains(images.Hash(image)) || (has_emitted_ && is_scattered)) {
      context_.log.SetLine(rows_[rows.back()].line());
      Fail(kBadInput,
           "the row belongs to an earlier frame; on a pipe, keep each frame's rows together");
    }
    if (image < count) emitted_.insert(images.Hash(image));
  }
}

// False if all of the image's rows are bad, and are to be skipped.
bool Table::CollectImage(const Images& images, size_t image, bool report) {
  collected_.scene.clear();
  collected_.objects.clear();
  collected_.t.reset();
  const auto rows = images.RowsOf(image);
  bool has_good_row = false;
  for (const uint32_t row : rows) {
    has_good_row |= context_.log.Try(rows_[row].line(), [&] {
      reader_.Read(rows_[row], columns_);
      const std::string_view scene = reader_.scene();
      if (collected_.scene.empty()) collected_.scene = scene;
      if (!scene.empty() && scene != collected_.scene &&
          SceneKey(scene) != SceneKey(collected_.scene)) {
        Fail(kBadInput, "\"{}\" is in \"{}\" here, but in \"{}\" from line {}",
             Excerpt(images.Id(image)), Excerpt(scene), Excerpt(collected_.scene),
             rows_[rows.front()].line());
      }
      if (!collected_.t) collected_.t = reader_.time();
      if (report && !reader_.unreadable_time().empty()) {
        context_.log.SkipTime(reader_.unreadable_time());
      }
      collected_.objects.insert(collected_.objects.end(), reader_.objects().begin(),
                                reader_.objects().end());
    });
  }
  return has_good_row;
}

}  // namespace placegraph
