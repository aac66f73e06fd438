#include "ingest/json_records.hpp"

#include <set>

#include "graph/limits.hpp"
#include "graph/text.hpp"
#include "ingest/coco.hpp"
#include "ingest/values.hpp"

namespace placegraph {
namespace {

// The view is of the JSON or of the label table.
std::string_view ClassName(Json name_or_id, Sink& sink) {
  if (!name_or_id.is_number()) return sink.ClassName(Text(name_or_id, "an object's name"));
  const std::string id = Id(name_or_id, "a class");
  if (!ParseClassId(id)) Fail(kBadInput, "{} is not a class id", id);
  return sink.ClassName(id);
}

struct Listed {
  std::string_view name;
  uint32_t count = 1;
  float score = 1;
};

Listed ReadListed(Json item, Sink& sink) {
  if (!item.is_object()) return {ClassName(item, sink)};
  const auto name = Field(item, {"name", "label", "class_name", "class", "class_id"});
  if (!name) Fail(kBadInput, "an object has no \"name\"");
  Listed listed = {ClassName(*name, sink)};
  if (const auto count = Field(item, {"count"})) listed.count = Count(Number(*count), listed.name);
  if (const auto score = Field(item, {"score", "confidence", "conf"})) {
    listed.score = Score(Number(*score), listed.name);
  }
  return listed;
}

void AddList(simdjson::dom::array list, Sink& sink) {
  for (const Json item : list) {
    const Listed listed = ReadListed(item, sink);
    sink.Add(listed.name, listed.count, listed.score);
  }
}

// The usual count skips the checks that a float or a text needs.
uint32_t CountOf(Json count, std::string_view name) {
  uint64_t whole = 0;
  return !count.get(whole) && whole <= kMaxCount ? whole : Count(Number(count), name);
}

void AddObjects(Json json, Sink& sink) {
  if (simdjson::dom::object counts; !json.get(counts)) {
    for (const auto [name, count] : counts) sink.Add(sink.ClassName(name), CountOf(count, name));
  } else if (simdjson::dom::array list; !json.get(list)) {
    AddList(list, sink);
  } else {
    Fail(kBadInput, "\"objects\" must be a list of names, or names with their counts");
  }
}

void ReadObservation(Json json, Observation& observation, Sink& sink) {
  sink.Found(kObservations, "JSON observations");
  for (const auto [key, value] : Members(json)) {
    if (value.is_null()) continue;
    if (SameWord(key, "objects")) {
      AddObjects(value, sink);
    } else if (SameWord(key, "id")) {
      value.is_string() ? observation.id = Text(value, "") : observation.id = Id(value, "\"id\"");
    } else if (SameWord(key, "scene")) {
      observation.scene = Text(value, "\"scene\"");
    } else if (SameWord(key, "t")) {
      observation.t = value.is_string() ? ParseTime(Text(value, "")) : Number(value);
      if (!observation.t) Fail(kBadInput, "\"t\" must be a number of seconds");
    }
  }
}

void ReadUltralytics(Json json, Observation&, Sink& sink) {
  sink.Found(kUltralytics, "a list of detections");
  AddList(List(json, "the detections"), sink);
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
void AddDetection(Json detection, Sink& sink) {
  if (detection.is_string())
    Fail(kBadInput, "the detections are cut short; echo with --full-length");
  const auto results = Field(detection, {"results"});
  if (!results) {
    const Listed listed = ReadListed(detection, sink);
    return sink.Add(listed.name, listed.count, listed.score);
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
  if (best) sink.Add(ClassName(*best, sink), 1, best_score);
}

// rosbridge wraps each message.
Json Unwrap(Json json) { return Field(json, {"msg", "message"}).value_or(json); }

void ReadLabelme(Json json, Observation&, Sink& sink) {
  sink.Found(kLabelme, "labelme JSON");
  sink.SetImage(TextField(json, {"imagePath"}));
  const auto is_real = [](std::string_view label) {
    return !IsOneOf(Tidy(label), "__ignore__ _background_");
  };
  std::set<std::pair<std::string, std::string>> groups;
  for (const Json shape : List(Required(json, "shapes", "the file"), "\"shapes\"")) {
    const std::string_view label = Tidy(TextField(shape, {"label"}));
    const auto group = Field(shape, {"group_id"});
    if (!is_real(label)) continue;
    if (!group || groups.emplace(SpellingKey(label), Id(*group, "\"group_id\"")).second)
      sink.Add(label);
  }
  std::vector<std::string_view> tags;
  if (const auto flags = Field(json, {"flags"}); flags && flags->is_object()) {
    for (const auto [flag, value] : Members(*flags)) {
      if (value.is_bool() && value.get_bool().value_unsafe() && is_real(flag)) tags.push_back(flag);
    }
  }
  sink.SetTags(tags);
}

// Matlab writes a list of one as the thing itself.
template <typename Visit>
void ForEachOfMatlab(std::optional<Json> value, Visit visit) {
  if (!value) return;
  if (!value->is_array()) return visit(*value);
  for (const Json item : List(*value, "")) visit(item);
}

void ReadAde20k(Json json, Observation& observation, Sink& sink) {
  sink.Found(kAde20k, "ADE20K JSON");
  const Json annotation = Required(json, "annotation", "the file");
  sink.SetImage(TextField(annotation, {"filename"}));
  // Two levels of the hierarchy come first: ["indoor", "home or hotel", "garage", "indoor"].
  size_t level = 0;
  ForEachOfMatlab(Field(annotation, {"scene"}), [&](Json name) {
    const std::string_view part = Text(name, "\"scene\"");
    ++level <= 3 ? observation.scene = part : observation.scene.append("/").append(part);
  });
  ForEachOfMatlab(Field(annotation, {"object"}), [&](Json object) {
    sink.Add(TextField(object, {"name", "raw_name"}));
  });
}

}  // namespace

void ReadVisionMessage(Json json, Observation& observation, Sink& sink) {
  sink.Found(kVisionMsgs, "vision_msgs");
  const Json message = Field(json, {"detections"}) ? json : Unwrap(json);
  observation.t = Stamp(message);
  const Json detections = Required(message, "detections", "the message");
  if (detections.is_string()) Fail(kBadInput, "the detections are left out; echo without --no-arr");
  for (const Json detection : List(detections, "\"detections\"")) {
    if (!observation.t) observation.t = Stamp(detection);
    AddDetection(detection, sink);
  }
}

bool IsListedObject(Json item) {
  return item.is_string() ||
         (Field(item, {"name", "label", "class_name", "class"}) && !Field(item, {"objects"}) &&
          !Coco::IsResult(item) && Field(item, {"score", "confidence", "conf", "box"}));
}

Object ReadListedObject(Json item, Sink& sink) {
  const Listed listed = ReadListed(item, sink);
  return {std::string(listed.name), listed.count, listed.score};
}

RecordReader RecordReaderFor(Json json) {
  if (simdjson::dom::array list; !json.get(list)) {
    return list.begin() == list.end() || IsListedObject(*list.begin()) ? ReadUltralytics : nullptr;
  }
  if (Field(json, {"objects"})) return ReadObservation;
  if (Field(json, {"detections"}) || Field(Unwrap(json), {"detections"})) return ReadVisionMessage;
  if (Field(json, {"shapes"})) return ReadLabelme;
  const auto annotation = Field(json, {"annotation"});
  return annotation && Field(*annotation, {"object", "filename"}) ? ReadAde20k : nullptr;
}

}  // namespace placegraph
