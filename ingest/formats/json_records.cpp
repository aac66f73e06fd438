#include "ingest/formats/json_records.hpp"

#include <set>

#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/typed_evidence.hpp"
#include "ingest/table/listed.hpp"

namespace placegraph {
namespace {

void AddList(simdjson::dom::array list, ReadContext& context) {
  for (const Json item : list) {
    const Listed listed = ReadListed(item, context);
    context.records.Add(listed.name, listed.count, listed.score);
  }
}

void AddObjects(Json json, ReadContext& context) {
  if (simdjson::dom::object counts; !json.get(counts)) {
    for (const auto [name, count] : counts)
      context.records.Add(context.classes.Name(name), CountOf(count, name));
  } else if (simdjson::dom::array list; !json.get(list)) {
    AddList(list, context);
  } else {
    Fail(kBadInput, "\"objects\" must be a list of names, or names with their counts");
  }
}

// Detectors return their names and their scores as two lists.
void AddScoredList(Json objects, Json scores, std::string_view key, bool is_percent,
                   ReadContext& context) {
  const auto names = List(objects, "beside a list of scores, \"objects\"");
  const auto values = List(scores, "");
  if (names.size() != values.size()) {
    Fail(kBadInput, "the record has {}, and {} in \"{}\"; give one for each, or {}",
         Plural(names.size(), "object"), Plural(values.size(), "value"), Excerpt(key),
         Advice(key, ""));
  }
  auto score = values.begin();
  for (const Json item : names) {
    const Listed listed = ReadListed(item, context);
    context.records.Add(listed.name, listed.count, ScoreOf(*score, listed.name, key, is_percent));
    ++score;
  }
}

Meaning MeaningInObservation(std::string_view key, const ColumnNames& names) {
  if (!names.has_given() || !names.Of(key).is_given()) {
    if (SameWord(key, "id")) return {Role::kImage, kOwnRank};
    if (SameWord(key, "scene")) return {Role::kScene, kOwnRank};
    if (SameWord(key, "t")) return {Role::kTime, kOwnRank};
  }
  return names.Of(key);
}

void ReadObservation(Json json, Observation& observation, ReadContext& context) {
  context.file.Found(kObservations, "JSON observations");
  std::optional<Json> objects, scores;
  std::string_view scores_key;
  Meaning id;
  for (const auto [key, value] : Members(json)) {
    if (value.is_null()) continue;
    if (SameWord(key, "objects")) {
      objects = value;
      continue;
    }
    const Meaning meaning = MeaningInObservation(key, context.columns);
    if (!meaning.is_given() && SameWord(key, "signs")) AddSigns(value, context.records);
    if (!meaning.is_given() && SameWord(key, "looks")) observation.looks = ReadLooks(value);
    if (meaning.role == Role::kImage && meaning.rank < id.rank) {
      if (meaning.rank > kOwnRank && !value.is_string() && !value.is_number()) continue;
      value.is_string() ? observation.id = Text(value, "") : observation.id = Id(value, "\"id\"");
      id = meaning;
    } else if (meaning.role == Role::kScene && meaning.rank <= kOwnRank) {
      observation.scene = Text(value, "\"scene\"");
    } else if (meaning.role == Role::kTime && meaning.rank <= kOwnRank) {
      observation.t = value.is_string() ? ParseTime(Text(value, "")) : Number(value);
      if (!observation.t) Fail(kBadInput, "\"t\" must be a number of seconds");
    } else if (meaning.Is({Role::kScore, Role::kPercent}) && value.is_array()) {
      scores = value;
      scores_key = key;
    }
  }
  if (!objects) return;
  if (!scores) return AddObjects(*objects, context);
  AddScoredList(*objects, *scores, scores_key,
                context.columns.Of(scores_key).role == Role::kPercent, context);
}

void ReadUltralytics(Json json, Observation&, ReadContext& context) {
  context.file.Found(kUltralytics, "a list of detections");
  AddList(List(json, "the detections"), context);
}

// A stamp of zero was never set.
std::optional<double> Stamp(Json message) {
  const auto header = Field(message, {"header"});
  const auto stamp = header ? Field(*header, {"stamp"}) : std::nullopt;
  if (!stamp) return std::nullopt;
  const auto part = [&](std::initializer_list<std::string_view> keys) {
    const auto field = Field(*stamp, keys);
    const auto number = field ? Number(*field) : 0;
    if (!number) Fail(kBadInput, "the stamp's \"{}\" must be a number", *keys.begin());
    return *number;
  };
  const double seconds = stamp->is_object()
                             ? part({"sec", "secs"}) + part({"nanosec", "nsecs", "nsec"}) / 1e9
                             : Number(*stamp).value_or(0);
  return seconds == 0 ? std::nullopt : std::optional(seconds);
}

// A detection's results are rival classes for one object, in no order.
void AddDetection(Json detection, ReadContext& context) {
  if (detection.is_string())
    Fail(kBadInput, "the detections are cut short; echo with --full-length");
  const auto results = Field(detection, {"results"});
  if (!results) {
    const Listed listed = ReadListed(detection, context);
    return context.records.Add(listed.name, listed.count, listed.score);
  }
  std::optional<Json> best;
  float best_score = 0;
  for (const Json result : List(*results, "\"results\"")) {
    const Json hypothesis = Field(result, {"hypothesis"}).value_or(result);
    const auto id = Field(hypothesis, {"class_id", "id"});
    if (!id) Fail(kBadInput, "a result has no \"class_id\" or \"id\"");
    const float score =
        Score(Number(Required(hypothesis, "score", "a result")), Id(*id, "a class"));
    if (!best || score > best_score) {
      best = id;
      best_score = score;
    }
  }
  if (best) context.records.Add(ClassName(*best, context), 1, best_score);
}

// rosbridge wraps each message.
Json Unwrap(Json json) { return Field(json, {"msg", "message"}).value_or(json); }

void ReadLabelme(Json json, Observation&, ReadContext& context) {
  context.file.Found(kLabelme, "labelme JSON");
  context.records.SetImage(TextField(json, {"imagePath"}));
  const auto is_real = [](std::string_view label) {
    return !IsOneOf(Tidy(label), "__ignore__ _background_");
  };
  std::set<std::pair<std::string, std::string>> groups;
  for (const Json shape : List(Required(json, "shapes", "the file"), "\"shapes\"")) {
    const std::string_view label = Tidy(TextField(shape, {"label"}));
    const auto group = Field(shape, {"group_id"});
    if (!is_real(label)) continue;
    if (!group || groups.emplace(SpellingKey(label), Id(*group, "\"group_id\"")).second)
      context.records.Add(label);
  }
  std::vector<std::string_view> tags;
  if (const auto flags = Field(json, {"flags"}); flags && flags->is_object()) {
    for (const auto [flag, value] : Members(*flags)) {
      if (value.is_bool() && value.get_bool().value_unsafe() && is_real(flag)) tags.push_back(flag);
    }
  }
  context.records.SetTags(tags);
}

// Matlab writes a list of one as the thing itself.
template <typename Visit>
void ForEachOfMatlab(std::optional<Json> value, Visit visit) {
  if (!value) return;
  if (!value->is_array()) return visit(*value);
  for (const Json item : List(*value, "")) visit(item);
}

void ReadAde20k(Json json, Observation& observation, ReadContext& context) {
  context.file.Found(kAde20k, "ADE20K JSON");
  const Json annotation = Required(json, "annotation", "the file");
  context.records.SetImage(TextField(annotation, {"filename"}));
  // Two levels of the hierarchy come first: ["indoor", "home or hotel", "garage", "indoor"].
  size_t level = 0;
  ForEachOfMatlab(Field(annotation, {"scene"}), [&](Json name) {
    const std::string_view part = Text(name, "\"scene\"");
    ++level <= 3 ? observation.scene = part : observation.scene.append("/").append(part);
  });
  ForEachOfMatlab(Field(annotation, {"object"}), [&](Json object) {
    context.records.Add(TextField(object, {"name", "raw_name"}));
  });
}

}  // namespace

void ReadVisionMessage(Json json, Observation& observation, ReadContext& context) {
  context.file.Found(kVisionMsgs, "vision_msgs");
  const Json message = Field(json, {"detections"}) ? json : Unwrap(json);
  observation.t = Stamp(message);
  const Json detections = Required(message, "detections", "the message");
  if (detections.is_string()) Fail(kBadInput, "the detections are left out; echo without --no-arr");
  for (const Json detection : List(detections, "\"detections\"")) {
    if (!observation.t) observation.t = Stamp(detection);
    AddDetection(detection, context);
  }
}

bool IsListedObject(Json item) {
  return item.is_string() ||
         (Field(item, {"name", "label", "class_name", "class"}) && !Field(item, {"objects"}) &&
          Field(item, {"score", "confidence", "conf", "box"}));
}

Object ReadListedObject(Json item, ReadContext& context) {
  const Listed listed = ReadListed(item, context);
  return {std::string(listed.name), listed.count, listed.score};
}

RecordReader RecordReaderFor(Json json) {
  if (simdjson::dom::array list; !json.get(list)) {
    return list.begin() == list.end() || IsListedObject(*list.begin()) ? ReadUltralytics : nullptr;
  }
  // Text under "objects" is a table's cell.
  if (const auto objects = Field(json, {"objects"}))
    return objects->is_string() ? nullptr : ReadObservation;
  if (Field(json, {"detections"}) || Field(Unwrap(json), {"detections"})) return ReadVisionMessage;
  if (Field(json, {"shapes"})) return ReadLabelme;
  const auto annotation = Field(json, {"annotation"});
  return annotation && Field(*annotation, {"object", "filename"}) ? ReadAde20k : nullptr;
}

}  // namespace placegraph
