#include "ingest/table/column.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/names/labels.hpp"
#include "graph/names/thesaurus.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/table/cells.hpp"

namespace placegraph {
namespace {

using enum ColumnStats::Kind;

unsigned KindOfText(std::string_view cell) {
  constexpr size_t kNone = std::string_view::npos;
  if (const auto yes_no = YesNoInCell(cell)) return *yes_no ? kYes : kNo;
  const std::string_view extension = cell.substr(cell.rfind('.') + 1);
  if (extension.size() < cell.size()) {
    if (IsPictureName(cell)) return kPictureFile;
    if (IsOneOf(extension, "mp4 avi mov mkv webm m4v mpg mpeg wmv bag mcap")) return kVideoFile;
  }
  unsigned kind = IsBracketed(cell)                      ? kBracketed
                  : cell.find_first_of(",;|\n") != kNone ? kNames
                                                         : kWord;
  if (kind == kWord) return kind;
  if (cell.find_first_of("0123456789") != kNone &&
      cell.find_first_not_of("0123456789.e+-%,;|[]() \n") == kNone) {
    return kind | kNumberList;
  }
  if (cell.starts_with('[') && HasRecords(cell)) return kind | kRegions;
  return kind == kBracketed && MentionsScore(cell) ? kind | kInnerScore : kind;
}

}  // namespace

void ColumnStats::Add(std::string_view cell) {
  const auto number = NumberInCell(cell);
  if (!number && IsMissing(cell)) return;
  const bool is_first = filled++ == 0;
  if (is_first) first = cell;
  is_constant = is_constant && cell == first;
  if (!number) {
    if (is_first || !is_constant) kinds |= KindOfText(cell);
    return;
  }
  if (Has(kNumber)) {
    always_rises = always_rises && *number > last;
    never_falls = never_falls && *number >= last;
  }
  kinds |= *number == std::floor(*number) ? kWhole : kDecimal;
  min = std::min(min, *number);
  max = std::max(max, *number);
  last = *number;
}

Column::Column(std::string_view heading, const ColumnNames& names)
    : name(heading), key(SpellingKey(name)), meaning(names.Of(name)), role(meaning.role) {}

bool IsKnownObject(std::string_view name) {
  static const Thesaurus kLexicon;
  static const std::vector<std::string> kCoco = ReadLabels("coco80").Names();
  if (name.size() > kMaxNameBytes) return false;
  const std::string meaning = kLexicon.Meaning(name);
  return kLexicon.Knows(meaning) || std::ranges::find(kCoco, meaning, SpellingKey) != kCoco.end();
}

}  // namespace placegraph
