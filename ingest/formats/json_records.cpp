#include "ingest/formats/json_records.hpp"

#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/typed_evidence.hpp"
#include "ingest/ros/detections.hpp"
#include "ingest/table/listed.hpp"

namespace placegraph {
namespace {

void AddList(simdjson::dom::array list, ReadContext& context) {
  for (const Json item : list) {
    const ListedObject listed = ReadListed(item, context);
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

// A list that has a value for each of a record's objects.
struct ParallelList {
  std::string_view key;
  Json values;
};

// Detectors return their names, scores and counts as separate lists.
void AddParallelLists(Json objects, const std::vector<ParallelList>& lists, ReadContext& context) {
  std::vector<ListedObject> listed;
  for (const Json item : List(objects, "beside a list of scores or counts, \"objects\"")) {
    listed.push_back(ReadListed(item, context));
  }
  for (const auto& [key, json] : lists) {
    const auto values = List(json, "");
    if (listed.size() != values.size()) {
      Fail(kBadInput, "the record has {}, and {} in \"{}\"; give one for each, or {}",
           Plural(listed.size(), "object"), Plural(values.size(), "value"), Excerpt(key),
           RoleHint(key, ""));
    }
    const Role role = context.columns.Of(key).role;
    for (auto object = listed.begin(); const Json value : values) {
      if (role == Role::kCount) {
        object->count = CountOf(value, object->name);
      } else {
        object->score = ScoreOf(value, object->name, key, role == Role::kPercent);
      }
      ++object;
    }
  }
  for (const ListedObject& object : listed)
    context.records.Add(object.name, object.count, object.score);
}

// A fraction for each object, some of them below the minimum score.
bool MayBeScores(Json values, Json objects, double min_score) {
  if (!objects.is_array() || List(objects, "").size() != List(values, "").size()) return false;
  bool has_low = false;
  for (const Json value : List(values, "")) {
    const double number = value.is_number() ? Number(value).value_or(-1) : -1;
    if (number < 0 || number > 1) return false;
    has_low = has_low || number < min_score;
  }
  return has_low;
}

bool NamesPicture(Json value) { return value.is_string() && IsPictureName(Text(value, "")); }

// Of the keys that could play one role, the one whose name ranks best.
struct BestKey {
  void Update(Meaning meaning, Json candidate) {
    if (value && meaning.rank >= rank) return;
    if (meaning.rank > kNativeRank && !candidate.is_string() && !candidate.is_number()) return;
    value = candidate;
    rank = meaning.rank;
  }
  bool is_native() const { return value && rank <= kNativeRank; }

  std::optional<Json> value;
  uint16_t rank = UINT16_MAX;
};

Meaning MeaningInObservation(std::string_view key, const ColumnNames& names) {
  if (!names.has_given() || !names.Of(key).is_given()) {
    if (EqualNoCase(key, "id")) return {Role::kImage, kNativeRank};
    if (EqualNoCase(key, "scene")) return {Role::kScene, kNativeRank};
    if (EqualNoCase(key, "t")) return {Role::kTime, kNativeRank};
  }
  return names.Of(key);
}

// What `see --json` prints. Its "scene" is its own guess, and no label.
bool IsAnswer(Json json) { return Field(json, {"lambda"}) && Field(json, {"ranking"}); }

// Keys that are not ours mean what they would in a table.
void ReadObservation(Json json, Observation& observation, ReadContext& context) {
  context.file.Found(kObservations, "JSON observations");
  std::optional<Json> objects;
  BestKey video, image, frame, scene, time;
  std::vector<ParallelList> lists, unknown;
  bool has_lambda = false;
  for (const auto [key, value] : Members(json)) {
    if (value.is_null()) continue;
    has_lambda = has_lambda || key == "lambda";
    if (EqualNoCase(key, "objects") || (key == "detections" && IsAnswer(json))) {
      objects = value;
      continue;
    }
    using enum Role;
    const Meaning meaning = MeaningInObservation(key, context.columns);
    if (meaning.role == kImage || (!meaning.is_given() && NamesPicture(value))) {
      image.Update(meaning, value);
    } else if (meaning.Is({kVideo, kFrame, kScene, kTime})) {
      (meaning.role == kVideo   ? video
       : meaning.role == kFrame ? frame
       : meaning.role == kScene ? scene
                                : time)
          .Update(meaning, value);
    } else if (meaning.Is({kScore, kPercent, kCount}) && value.is_array()) {
      lists.push_back({key, value});
    } else if (!meaning.is_given() && EqualNoCase(key, "signs")) {
      AddSigns(value, context.records);
    } else if (!meaning.is_given() && EqualNoCase(key, "looks")) {
      observation.looks = ReadLooks(value);
    } else if (!meaning.is_given() && EqualNoCase(key, "pose")) {
      observation.pose = ReadPose(value);
      if (!observation.pose) context.log.Skip("pose", R"(it has no "x" and "y")");
    } else if (meaning.role == kUnknown && value.is_array()) {
      unknown.push_back({key, value});
    }
  }

  if (image.is_native() ||
      (image.value && (!frame.value || (!video.value && NamesPicture(*image.value))))) {
    image.value->is_string() ? observation.id = Text(*image.value, "")
                             : observation.id = Id(*image.value, "\"id\"");
  } else if (frame.value) {
    for (const BestKey* part : {&video, &image, &frame}) {
      if (part->value)
        observation.id.append(observation.id.empty() ? "" : ":")
            .append(Id(*part->value, "a frame"));
    }
  }
  if (has_lambda && IsAnswer(json)) {
    context.records.SetNoScene("it is an answer, whose scene is a guess");
  } else if (scene.value && (scene.is_native() || scene.value->is_string()))
    observation.scene = Text(*scene.value, "\"scene\"");
  if (time.value)
    observation.t =
        time.value->is_string() ? ParseTime(Text(*time.value, "")) : Number(*time.value);
  if (time.is_native() && !observation.t) Fail(kBadInput, "\"t\" must be a number of seconds");
  if (time.value && !observation.t) context.log.SkipTime(Id(*time.value, "a time"));

  if (!objects) return;
  for (const auto& [key, values] : unknown) {
    if (MayBeScores(values, *objects, context.options.min_score)) {
      Fail(kBadInput, "\"{}\" may hold the objects' scores; {}", Excerpt(key),
           RoleHint(key, "score count"));
    }
  }
  lists.empty() ? AddObjects(*objects, context) : AddParallelLists(*objects, lists, context);
}

void ReadUltralytics(Json json, Observation&, ReadContext& context) {
  context.file.Found(kUltralytics, "a list of detections");
  AddList(List(json, "the detections"), context);
}

}  // namespace

bool IsListedObject(Json item) {
  return item.is_string() ||
         (Field(item, {"name", "label", "class_name", "class"}) && !Field(item, {"objects"}) &&
          Field(item, {"score", "confidence", "conf", "box"}));
}

Object ReadListedObject(Json item, ReadContext& context) {
  const ListedObject listed = ReadListed(item, context);
  return {std::string(listed.name), listed.count, listed.score};
}

RecordReader RecordReaderFor(Json json) {
  if (simdjson::dom::array list; !json.get(list)) {
    return list.begin() == list.end() || IsListedObject(*list.begin()) ? ReadUltralytics : nullptr;
  }
  // Text under "objects" is a table's cell.
  if (const auto objects = Field(json, {"objects"}))
    return objects->is_string() ? nullptr : ReadObservation;
  if (IsAnswer(json) && Field(json, {"looks"})) return ReadObservation;
  if (IsVisionMessage(json)) return ReadVisionMessage;
  if (IsCreateMlImage(json)) return ReadCreateMlImage;
  if (IsLabelStudioTask(json)) return ReadLabelStudioTask;
  if (Field(json, {"signs", "looks"})) return ReadObservation;
  if (Field(json, {"shapes"})) return ReadLabelme;
  const auto annotation = Field(json, {"annotation"});
  return annotation && Field(*annotation, {"object", "filename"}) ? ReadAde20k : nullptr;
}

}  // namespace placegraph
