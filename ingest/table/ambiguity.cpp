#include "ingest/table/ambiguity.hpp"

#include <optional>
#include <span>
#include <tuple>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"
#include "ingest/table/cells.hpp"

namespace placegraph {
namespace {

using enum Role;
using enum ColumnStats::Kind;

struct Ambiguity {
  std::string why;         // Follows the column's name.
  std::string_view roles;  // The roles that it may have.
};
using MaybeAmbiguity = std::optional<Ambiguity>;

class AmbiguityChecker {
 public:
  AmbiguityChecker(const Columns& columns, Layout layout, const Images& images, size_t rows)
      : columns_(columns), layout_(layout), images_(images), rows_(rows) {}

  MaybeAmbiguity Check(const Column& column) const {
    if (column.values.filled == 0) return {};
    if (MaybeAmbiguity found = CheckUsedColumn(column)) return found;
    if (column.meaning.is_given()) return {};
    if (layout_ == Layout::kObjectColumns) return CheckInCountLayout(column);
    if (layout_ == Layout::kLists) return CheckInListLayout(column);
    if (MaybeAmbiguity found = CheckGrouping(column)) return found;
    if (column.Is({kList}) && Best(columns_, {kObject}))
      return Ambiguity{"may hold objects too", "objects"};
    return column.Is({kUnknown}) ? CheckScoreOrCount(column) : std::nullopt;
  }

 private:
  MaybeAmbiguity CheckUsedColumn(const Column& column) const {
    const Column* best = column.Is({kScore, kPercent}) ? score_
                         : column.Is({kTime, kScene, kObject, kCount}) ||
                                 (column.Is({kImage, kId, kFrame}) && !column.meaning.is_given())
                             ? Best(columns_, {column.role})
                             : &column;
    if (best != &column && best->key == column.key) return Ambiguity{"is there twice", ""};
    if (best != &column && layout_ != Layout::kObjectColumns) {
      return Ambiguity{fmt::format("holds the same kind of thing as \"{}\"", Excerpt(best->name)),
                       column.Is({kScore, kPercent}) ? "score percent" : "image object count"};
    }
    if (column.Is({kPercent}) && !column.meaning.is_given() && column.values.Within(0, 1) &&
        column.values.Has(kDecimal) && !column.values.first.ends_with('%')) {
      return Ambiguity{"is named as percentages, but has only fractions", "score percent"};
    }
    return {};
  }

  // Could rows that are taken for one image be of several, or the other way round?
  MaybeAmbiguity CheckGrouping(const Column& column) const {
    const ColumnStats& values = column.values;
    if (column.Is({kScene}) && !images_.has_key()) {
      return Ambiguity{"is the scene of each row, but nothing says which rows are one image",
                       "image"};
    }
    if (column.Is({kVideo}) && !Best(columns_, {kImage, kId, kFrame, kTime})) {
      return Ambiguity{"says which video a row is from, but nothing says which frame", "image"};
    }
    if (column.Is({kFrame}) && !images_.is_in_order() &&
        !Best(columns_, {kVideo, kImage, kId, kSerial, kTime})) {
      return Ambiguity{"comes back to an earlier frame, as it would if two videos were joined",
                       "frame"};
    }
    const bool numbers_rows = values.Only(kWhole) && values.always_rises && rows_ > 1;
    const Column* time = Best(columns_, {kTime});
    if (column.Is({kId}) && numbers_rows &&
        (time ? !time->values.always_rises
              : Best(columns_, {kScore, kPercent, kGeometry}) != nullptr)) {
      return Ambiguity{"may number images or objects", "image"};
    }
    if (column.conflict_line == 0) return {};
    if (column.Is({kSerial})) {
      // Within a named image, a number may well repeat.
      if (Best(columns_, {kImage})) return {};
      return Ambiguity{fmt::format("repeats within one image on line {}", column.conflict_line),
                       "video frame"};
    }
    if (column.Is({kTime})) {
      return Ambiguity{
          fmt::format("gives one image a second time on line {}", column.conflict_line), "frame"};
    }
    if (IsMeasurement(values)) return {};
    return Ambiguity{fmt::format("changes within one image on line {}", column.conflict_line),
                     "video image frame count score percent"};
  }

  // Whether the values are harmless measurements, such as coordinates. If another column has the
  // score, decimals could only be times, which never decrease and do not vary within a frame.
  bool IsMeasurement(const ColumnStats& values) const {
    if (values.Has(kNumberList) && values.Only(kNumberList | kBracketed | kNames)) return score_;
    const Column* image = Best(columns_, {kImage});
    const bool has_times =
        Best(columns_, {kFrame, kTime}) || (image && image->values.Only(kPictureFile));
    return score_ && values.Only(kNumber) && values.Has(kDecimal) &&
           (has_times || (!values.never_falls && !images_.has_key()));
  }

  // Could it be a score, a count or a presence flag, though it is constant within each image?
  MaybeAmbiguity CheckScoreOrCount(const Column& column) const {
    // Small numbers agree by chance in a few rows.
    constexpr size_t kEnoughAgreements = 4;
    const ColumnStats& values = column.values;
    if (values.Within(1, 1)) return {};
    if (!score_ &&
        (values.Has(kInnerScore) || (values.Has(kNumber) && MentionsScore(column.name)) ||
         (values.Within(0, 1) && values.Has(kDecimal)))) {
      return Ambiguity{"may be a score", "score percent"};
    }
    const bool is_everywhere = values.is_constant && values.filled == rows_;
    if ((is_everywhere && (rows_ > 1 || values.Only(kYes))) ||
        column.agreements >= kEnoughAgreements)
      return {};
    if (values.Only(kYesNo) || (values.Only(kWhole) && values.Within(0, 1))) {
      return Ambiguity{"may say whether an object is there", "count"};
    }
    const bool may_be_count =
        !Best(columns_, {kCount}) && values.Only(kWhole) && values.min >= 0 && values.min <= 100;
    if (may_be_count || (!score_ && values.Within(0, 100))) {
      return Ambiguity{"may be a count or a score", "count score percent"};
    }
    return {};
  }

  // A row is a whole image here, so only what is said of each listed object could matter.
  MaybeAmbiguity CheckInListLayout(const Column& column) const {
    const ColumnStats& values = column.values;
    if (!column.Is({kUnknown})) return {};
    if (values.Has(kRegions)) return Ambiguity{"may hold objects too", "objects"};
    if (values.Has(kNumberList) && !score_) {
      return Ambiguity{"may have a count or a score for each object", "count score percent"};
    }
    const bool has_single_names = !Best(columns_, {kList})->values.Has(kNames | kBracketed);
    const bool may_be_per_object =
        images_.has_repeated_keys() || values.Has(kDecimal) || MentionsScore(column.name);
    return has_single_names && may_be_per_object ? CheckScoreOrCount(column) : std::nullopt;
  }

  MaybeAmbiguity CheckInCountLayout(const Column& column) const {
    const ColumnStats& values = column.values;
    if (column.meaning.Is({kObject}) && !column.Is({kCounted})) {
      const bool names_images =
          column.IsIn("image too") && !images_.has_repeated_keys() && !IsKnownObject(values.first);
      if (names_images || values.Only(kPictureFile)) return {};
      return Ambiguity{"may be a scene or an object, beside columns of counts",
                       "image scene object"};
    }
    if (column.Is({kUnknown}) && values.Has(kNumber))
      return Ambiguity{"has both text and numbers", "counted"};
    if (!column.Is({kCounted}) || column.is_fixed || !values.Only(kNumber) ||
        LooksLikeCounts(column))
      return {};
    return Ambiguity{"may count an object, or be another kind of number", "counted video frame"};
  }

  // Counts are small and whole, are sometimes zero, and do not rise steadily from row to row.
  bool LooksLikeCounts(const Column& column) const {
    constexpr double kSmallCount = 20, kLargeCount = 1000;
    const ColumnStats& values = column.values;
    const bool is_never_zero = values.min > 0 && values.filled == rows_;
    const auto is_sequence = [&](size_t rows) {
      return values.always_rises && values.filled >= rows;
    };
    if (column.is_doubtful) return false;
    if (column.IsIn("seldom a thing")) {
      return !images_.has_repeated_keys() && !is_sequence(3) && values.max <= kSmallCount &&
             !(is_never_zero && rows_ > 1);
    }
    const bool may_be_frame =
        images_.has_repeated_keys() && !Best(columns_, {kImage, kId, kFrame, kTime});
    const bool is_suspicious = may_be_frame || MentionsScore(column.name) || is_sequence(5) ||
                               values.Has(kDecimal) || !values.Within(0, kLargeCount) ||
                               (is_never_zero && values.max > kSmallCount);
    return !is_suspicious || IsKnownObject(column.name);
  }

  const Columns& columns_;
  Layout layout_;
  const Images& images_;
  size_t rows_;
  const Column* score_ = Best(columns_, {kScore, kPercent});
};

bool IsSameValue(std::string_view a, std::string_view b) {
  if (a == b) return true;
  const auto number = ParseNumber(a);
  return number ? number == ParseNumber(b) : EqualNoCase(a, b);
}

struct ImageCell {
  size_t column;
  std::string_view text;
  size_t line;
};

// The entries are one column's in one image, sorted.
void Compare(std::span<const ImageCell> entries, Column& column) {
  size_t repeat_line = 0, change_line = 0;
  for (size_t i = 1; i < entries.size(); ++i) {
    const bool agrees = IsSameValue(entries[i - 1].text, entries[i].text);
    column.agreements += agrees;
    (agrees ? repeat_line : change_line) = std::max(entries[i - 1].line, entries[i].line);
  }
  // Serial numbers that are all different are the objects', and if all the same, the image's.
  if (change_line > 0) column.conflict_line = column.role == kSerial ? repeat_line : change_line;
}

}  // namespace

void CompareWithinImages(const Rows& rows, const Images& images, size_t count, Columns& columns) {
  if (!Best(columns, {kSerial, kTime, kProperty, kUnknown})) return;
  std::vector<ImageCell> entries;
  for (size_t image = 0; image < count; ++image) {
    entries.clear();
    for (const uint32_t row : images.RowsOf(image)) {
      rows[row].ForEachCell([&](size_t at, std::string_view text) {
        const Column& column = columns[at];
        const bool is_no_track = column.role == kSerial && text == "-1";
        if (column.Is({kSerial, kTime, kProperty, kUnknown}) && column.conflict_line == 0 &&
            !is_no_track && !IsMissing(text)) {
          entries.push_back({at, text, rows[row].line()});
        }
      });
    }
    std::ranges::sort(entries, {}, [](const ImageCell& entry) {
      return std::tie(entry.column, entry.text, entry.line);
    });
    for (auto first = entries.begin(); first != entries.end();) {
      const auto last = std::find_if(first, entries.end(), [&](const ImageCell& entry) {
        return entry.column != first->column;
      });
      Compare({first, last}, columns[first->column]);
      first = last;
    }
  }
}

void CheckColumns(const Columns& columns, Layout layout, const Images& images, size_t rows) {
  constexpr size_t kMaxShown = 5;
  const AmbiguityChecker checker(columns, layout, images, rows);
  std::string message;
  size_t shown = 0;
  for (const Column& column : columns) {
    const MaybeAmbiguity ambiguity = checker.Check(column);
    if (!ambiguity) continue;
    if (ambiguity->roles.empty())
      Fail(kBadInput, "two columns are named \"{}\"", Excerpt(column.name));
    message += fmt::format(". \"{}\" {}; {}", Excerpt(column.name), ambiguity->why,
                           RoleHint(column.name, ambiguity->roles));
    if (++shown == kMaxShown) break;
  }
  if (shown > 0)
    Fail(kBadInput, "the table could be read in more than one way; {}{}", ListColumns(columns),
         message);
}

std::string ListColumns(const Columns& columns) {
  constexpr size_t kMaxShown = 30;
  std::string text = "the columns are ";
  for (size_t i = 0; i < std::min(columns.size(), kMaxShown); ++i) {
    text.append(i > 0 ? ", " : "").append(Excerpt(columns[i].name));
  }
  return columns.size() > kMaxShown
             ? fmt::format("{} and {} more", text, columns.size() - kMaxShown)
             : text;
}

}  // namespace placegraph
