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

// A list that has a value for each of a record's objects.
struct Beside {
  std::string_view key;
  Json values;
};

// Detectors return their names, scores and counts as separate lists.
void AddListsSideBySide(Json objects, const std::vector<Beside>& lists, ReadContext& context) {
  std::vector<Listed> listed;
  for (const Json item : List(objects, "beside a list of scores or counts, \"objects\"")) {
    listed.push_back(ReadListed(item, context));
  }
  for (const auto& [key, json] : lists) {
    const auto values = List(json, "");
    if (listed.size() != values.size()) {
      Fail(kBadInput, "the record has {}, and {} in \"{}\"; give one for each, or {}",
           Plural(listed.size(), "object"), Plural(values.size(), "value"), Excerpt(key),
           Advice(key, ""));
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
  for (const Listed& object : listed) context.records.Add(object.name, object.count, object.score);
}

// A fraction for each object, of which some would be too weak to count.
bool MayBeScores(Json values, Json objects, double min_score) {
  if (!objects.is_array() || List(objects, "").size() != List(values, "").size()) return false;
  bool has_weak = false;
  for (const Json value : List(values, "")) {
    const double number = value.is_number() ? Number(value).value_or(-1) : -1;
    if (number < 0 || number > 1) return false;
    has_weak = has_weak || number < min_score;
  }
  return has_weak;
}

bool NamesPicture(Json value) { return value.is_string() && IsPictureName(Text(value, "")); }

// Of the keys that could play one role, the one with the plainest name for it.
struct Plainest {
  void Offer(Meaning meaning, Json offered) {
    if (value && meaning.rank >= rank) return;
    if (meaning.rank > kOwnRank && !offered.is_string() && !offered.is_number()) return;
    value = offered;
    rank = meaning.rank;
  }
  bool is_ours() const { return value && rank <= kOwnRank; }

  std::optional<Json> value;
  uint16_t rank = UINT16_MAX;
};

Meaning MeaningInObservation(std::string_view key, const ColumnNames& names) {
  if (!names.has_given() || !names.Of(key).is_given()) {
    if (SameWord(key, "id")) return {Role::kImage, kOwnRank};
    if (SameWord(key, "scene")) return {Role::kScene, kOwnRank};
    if (SameWord(key, "t")) return {Role::kTime, kOwnRank};
  }
  return names.Of(key);
}

// Keys that are not ours mean what they would in a table.
void ReadObservation(Json json, Observation& observation, ReadContext& context) {
  context.file.Found(kObservations, "JSON observations");
  std::optional<Json> objects;
  Plainest video, image, frame, scene, time;
  std::vector<Beside> lists, unknown;
  for (const auto [key, value] : Members(json)) {
    if (value.is_null()) continue;
    if (SameWord(key, "objects")) {
      objects = value;
      continue;
    }
    using enum Role;
    const Meaning meaning = MeaningInObservation(key, context.columns);
    if (meaning.role == kImage || (!meaning.is_given() && NamesPicture(value))) {
      image.Offer(meaning, value);
    } else if (meaning.Is({kVideo, kFrame, kScene, kTime})) {
      (meaning.role == kVideo   ? video
       : meaning.role == kFrame ? frame
       : meaning.role == kScene ? scene
                                : time)
          .Offer(meaning, value);
    } else if (meaning.Is({kScore, kPercent, kCount}) && value.is_array()) {
      lists.push_back({key, value});
    } else if (!meaning.is_given() && SameWord(key, "signs")) {
      AddSigns(value, context.records);
    } else if (!meaning.is_given() && SameWord(key, "looks")) {
      observation.looks = ReadLooks(value);
    } else if (meaning.role == kUnknown && value.is_array()) {
      unknown.push_back({key, value});
    }
  }

  if (image.is_ours() ||
      (image.value && (!frame.value || (!video.value && NamesPicture(*image.value))))) {
    image.value->is_string() ? observation.id = Text(*image.value, "")
                             : observation.id = Id(*image.value, "\"id\"");
  } else if (frame.value) {
    for (const Plainest* part : {&video, &image, &frame}) {
      if (part->value)
        observation.id.append(observation.id.empty() ? "" : ":")
            .append(Id(*part->value, "a frame"));
    }
  }
  if (scene.value && (scene.is_ours() || scene.value->is_string()))
    observation.scene = Text(*scene.value, "\"scene\"");
  if (time.value)
    observation.t =
        time.value->is_string() ? ParseTime(Text(*time.value, "")) : Number(*time.value);
  if (time.is_ours() && !observation.t) Fail(kBadInput, "\"t\" must be a number of seconds");
  if (time.value && !observation.t) context.log.SkipTime(Id(*time.value, "a time"));

  if (!objects) return;
  for (const auto& [key, values] : unknown) {
    if (MayBeScores(values, *objects, context.options.min_score)) {
      Fail(kBadInput, "\"{}\" may hold the objects' scores; {}", Excerpt(key),
           Advice(key, "score count"));
    }
  }
  lists.empty() ? AddObjects(*objects, context) : AddListsSideBySide(*objects, lists, context);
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
  if (IsVisionMessage(json)) return ReadVisionMessage;
  if (IsLabelStudioTask(json)) return ReadLabelStudioTask;
  if (Field(json, {"signs", "looks"})) return ReadObservation;
  if (Field(json, {"shapes"})) return ReadLabelme;
  const auto annotation = Field(json, {"annotation"});
  return annotation && Field(*annotation, {"object", "filename"}) ? ReadAde20k : nullptr;
}

}  // namespace placegraph
