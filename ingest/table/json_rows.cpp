#include "ingest/table/json_rows.hpp"

#include "graph/base/text.hpp"

namespace placegraph {

using enum Role;

bool JsonRows::IsRow(Json record, const ReadContext& context) {
  if (!record.is_object()) return false;
  bool has_object = false, has_name = false, has_detection = false, has_image = false,
       has_id = false, has_scene = false, has_counts = false, is_flat = true;
  for (const auto [key, value] : Members(record)) {
    const Meaning meaning = context.columns.Of(key);
    if (value.is_array() && IsOneOf(key, "images annotations nodes")) return false;
    if (meaning.Is({kObject, kList, kCounted})) {
      if (meaning.is_given() || IsOneOf(key, "object objects")) return true;
      // Anything may have a name.
      (EqualNoCase(key, "name") ? has_name : has_object) = true;
    }
    has_detection |= meaning.Is({kScore, kPercent}) || IsOneOf(key, "box bbox xmin x_min x1");
    has_image |= meaning.Is({kImage, kFrame, kTime});
    has_id |= meaning.role == kId;
    has_scene |= meaning.role == kScene;
    has_counts |=
        meaning.Is({kUnknown, kGeometry, kVideo, kScore}) && (value.is_number() || value.is_bool());
    is_flat &= !value.is_array() && !value.is_object();
  }
  if ((has_object || has_name) && has_detection) return true;
  if (has_object && (has_image || has_scene)) return true;
  if (is_flat && has_counts && has_scene) return true;
  if (context.file.in_folder) return false;
  return (has_name && has_image) ||
         (is_flat && (has_object || (has_counts && (has_image || has_id))));
}

bool JsonRows::HasExtraKeys(Json record, const ReadContext& context) {
  if (!record.is_object()) return false;
  for (const auto [key, value] : Members(record)) {
    const Meaning meaning = context.columns.Of(key);
    if (!meaning.Is({kObject, kCount, kScore, kPercent, kGeometry, kIgnored}) && key != "track_id")
      return true;
  }
  return false;
}

JsonRows::JsonRows(Input& input, ReadContext& context, size_t line)
    : context_(context),
      table_(input, context, line, kObservations | kCoco | kUltralytics, "a table in JSON") {}

std::string_view JsonRows::CellText(Json value, Meaning meaning) {
  if (value.is_string()) return Strip(Text(value, ""));
  // The parser gives false for NaN.
  const bool may_be_yes_no = meaning.is_given() || !meaning.Is({kObject, kList, kScene, kCount});
  if (value.is_bool() && !may_be_yes_no) return "NaN";
  return texts_.emplace_back(value.is_number() ? Id(value, "") : simdjson::minify(value));
}

void JsonRows::Add(Json record, size_t line) {
  cells_.clear();
  texts_.clear();
  const bool is_good = context_.log.Try(line, [&] {
    if (!record.is_object()) Fail(kBadInput, "expected a JSON object");
    bool has_image = false, has_object = false;
    for (const auto [key, value] : Members(record)) {
      const size_t* known = Find(column_of_key_, key);
      const size_t column =
          known ? *known : column_of_key_.emplace(key, table_.AddColumn(Strip(key))).first->second;
      if (value.is_null() || !table_.Wants(column)) continue;
      const Meaning meaning = table_.MeaningOf(column);
      const std::string_view text = CellText(value, meaning);
      if (text.empty()) continue;
      cells_.push_back({column, text});
      has_image |= meaning.Is({kImage, kId, kFrame, kTime});
      has_object |= meaning.role == kObject;
    }
    // JSON has no merged cells, so an object is not taken to be in the image above.
    if (has_images_ && has_object && !has_image)
      Fail(kBadInput, "the record does not say which image it is from");
    has_images_ |= has_image;
  });
  if (is_good) table_.AddRow(line, cells_);
}

}  // namespace placegraph
