// YOLO's label files: a row for each object, with its class and then numbers.
#include <algorithm>
#include <cmath>
#include <set>

#include "graph/scenes/limits.hpp"
#include "ingest/core/read_context.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/readers.hpp"

namespace placegraph {
namespace {

constexpr size_t kBoxFields = 5;  // With the class.
constexpr std::string_view kLabelAdvice =
    "`labels=FILE`; or, only for a model of COCO's classes, with `labels=coco80`";

// Empty if any field is not a number.
std::vector<double> Fields(std::string_view line) {
  std::vector<double> fields;
  while (!(line = Strip(line)).empty()) {
    const size_t end = std::min(line.find_first_of(" \t\xc2"), line.size());
    const auto number = ParseNumber(line.substr(0, end));
    if (!number) return {};
    fields.push_back(*number);
    line.remove_prefix(end);
  }
  return fields;
}

bool IsId(double value) { return value >= 0 && value <= UINT32_MAX && value == std::floor(value); }

// Every third number of a pose is 0, 1 or 2. So may a polygon's be, on the image's edge, but
// never 2. A row with no 2 reads the same either way, unless a last 0 would be taken for a score.
bool LooksLikePose(const std::vector<double>& fields) {
  if (fields.size() < kBoxFields + 6) return false;
  bool has_two = false;
  for (size_t i = kBoxFields + 2; i < fields.size(); i += 3) {
    if (!IsId(fields[i]) || fields[i] > 2) return false;
    has_two = has_two || fields[i] == 2;
  }
  return has_two || (fields.size() % 2 == 0 && fields.back() == 0);
}

// A model's keypoints have any visibility. But a polygon's numbers are most like the ones two
// before them, and a pose's like the ones three before.
bool LooksLikePredictedPose(const std::vector<double>& fields) {
  constexpr size_t kKeypointsOfPerson = 17, kEnd = kBoxFields + 3 * kKeypointsOfPerson;
  if (fields.size() < kEnd) return false;
  const auto roughness = [&](size_t step) {
    double sum = 0;
    for (size_t i = kBoxFields + 3; i < kEnd; ++i) sum += std::abs(fields[i] - fields[i - step]);
    return sum;
  };
  return roughness(3) < roughness(2);
}

struct LabelRow {
  size_t line;
  uint32_t id;
  double score = 1;
  std::optional<double> score_if_tracked;
  std::optional<double> track;
  bool may_be_scored_box = false;
};

// After the shape may come a score, and then a track's id.
LabelRow ParseRow(size_t line, std::string_view text, size_t keypoint_values) {
  const std::vector<double> fields = Fields(text);
  const size_t size = fields.size();
  if (size < kBoxFields || !IsId(fields[0])) {
    Fail(kBadInput, "expected a class id and at least four numbers, not \"{}\"", Excerpt(text));
  }
  LabelRow row = {line, static_cast<uint32_t>(fields[0])};
  size_t end = size;
  const bool may_be_tracked = size > kBoxFields && IsId(fields.back()) && fields.back() >= 1;
  size_t shape = kBoxFields + keypoint_values;
  if (keypoint_values == 0) {
    if (LooksLikePose(fields) || LooksLikePredictedPose(fields)) {
      Fail(kBadInput, "this looks like a pose; give `labels` a data.yaml that has its kpt_shape");
    }
    if (may_be_tracked && fields.back() > 1) --end;
    shape = end % 2 == 1 ? end : end - 1;
    if (end == size && may_be_tracked) row.score_if_tracked = size % 2 == 1 ? fields[size - 2] : 1;
    row.may_be_scored_box = size == kBoxFields + 2;
  } else if (size < shape || size > shape + 2) {
    Fail(kBadInput, "the row has {} numbers, but a pose of this kpt_shape has {}", size, shape);
  } else if (may_be_tracked) {
    end -= size > shape ? 1 : 0;
  }
  if (end < size) row.track = fields.back();
  if (end > shape) row.score = fields[shape];
  // Tools let boxes overhang the image a little.
  if (std::any_of(&fields[1], &fields[1] + 4, [](double x) { return x < -1 || x > 2; })) {
    Fail(kBadInput, "the box is not in YOLO's units, which go from 0 to 1");
  }
  Score(row.score, fmt::format("class {}", row.id));
  return row;
}

}  // namespace

bool IsYoloRow(std::string_view line) {
  const std::vector<double> fields = Fields(line);
  return fields.size() >= kBoxFields && IsId(fields[0]);
}

void ReadYolo(Input& input, ReadContext& context) {
  context.file.Found(kYolo, "YOLO labels");
  const LabelTable* labels = context.classes.Nearest();
  std::vector<LabelRow> rows;
  for (size_t line = 1; const auto text = input.NextLine(); ++line) {
    if (Strip(*text).empty() || IsComment(*text)) continue;
    CheckLimit(rows.size() + 1, kMaxBufferedRows, "the file", "rows");
    context.log.Try(line, [&] {
      rows.push_back(ParseRow(line, *text, labels ? labels->keypoint_values : 0));
      if (!labels) context.classes.FailWithoutLabels(rows.back().id, kLabelAdvice);
    });
  }
  // A last 1 is track 1, or else a score or the image's edge. The other rows tell.
  const auto is_tracked_box = [](const LabelRow& row) {
    return row.score < 1 || (row.score_if_tracked && row.may_be_scored_box);
  };
  const bool is_tracked =
      std::ranges::any_of(rows, [](const LabelRow& row) { return row.track.has_value(); }) ||
      std::ranges::all_of(rows, is_tracked_box);
  const bool uses_zero = std::ranges::find(rows, 0U, &LabelRow::id) != rows.end();
  context.records.Read(1, [&](Observation&) {
    context.records.SetImage("");
    // A tracker appends frame after frame to a stream's one file.
    std::set<std::pair<uint32_t, double>> tracks;
    for (const LabelRow& row : rows) {
      std::string_view name;
      float score = 1;
      const bool is_good = context.log.Try(row.line, [&] {
        if (row.id == labels->size() && !uses_zero) {
          Fail(kBadInput,
               "class {} has no name in {}, whose ids end at {}; if these ids start at 1, put a "
               "line N/A before its names",
               row.id, labels->origin, row.id - 1);
        }
        name = labels->Name(row.id);
        score = Score(is_tracked ? row.score_if_tracked.value_or(row.score) : row.score, name);
      });
      const auto track = is_tracked && row.score_if_tracked ? 1 : row.track;
      const bool counts = !IsTooFaint(score, context.options.min_score);
      if (is_good && (!track || !counts || tracks.emplace(row.id, *track).second))
        context.records.Add(name, 1, score);
    }
  });
}

}  // namespace placegraph
