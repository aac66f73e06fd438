#include "ingest/formats/label_studio.hpp"

#include <set>

#include "ingest/table/listed.hpp"

namespace placegraph {
namespace {

// The last annotation that was not cancelled, or for want of one the last prediction.
std::optional<Json> Results(Json task) {
  for (const char* key : {"annotations", "predictions"}) {
    const std::optional<Json> all = Field(task, {key});
    if (!all) continue;
    std::optional<Json> last;
    for (const Json each : List(*all, key)) {
      // Predictions may be given only by their ids.
      if (bool is_cancelled = false;
          each.is_object() && (each["was_cancelled"].get(is_cancelled) || !is_cancelled))
        last = Field(each, {"result"});
    }
    if (last) return last;
  }
  return std::nullopt;
}

std::string ImageOf(Json task) {
  const Json data = Required(task, "data", "the task");
  if (const auto image = Field(data, {"image", "img", "image_url", "url"}))
    return Id(*image, "the image");
  return Id(Required(task, "id", "the task"), "\"id\"");
}

}  // namespace

bool IsLabelStudioTask(Json json) {
  const std::optional<Json> data = Field(json, {"data"});
  return data && data->is_object() && Field(json, {"annotations", "predictions"});
}

void ReadLabelStudioTask(Json json, Observation& observation, ReadContext& context) {
  context.file.Found(kLabelStudio, "Label Studio's JSON");
  observation.id = ImageOf(json);
  const std::optional<Json> results = Results(json);
  if (!results) return context.records.PassOver("not annotated");
  std::vector<std::string_view> tags;
  std::set<std::string> regions;
  for (const Json result : List(*results, "\"result\"")) {
    const std::optional<Json> value = Field(result, {"value"});
    if (!value || !value->is_object()) continue;
    const std::optional<Json> id = Field(result, {"id"});
    for (const auto [key, names] : Members(*value)) {
      // A region's choices are its attributes, and have its shape beside them.
      const bool is_tag = key == "choices" && Members(*value).size() == 1;
      if (!is_tag && (!key.ends_with("labels") || List(names, key).size() == 0)) continue;
      if (!is_tag && id && !regions.insert(Id(*id, "a region's id")).second) continue;
      const auto score = Field(result, {"score"});
      for (const Json label : List(names, key)) {
        const std::string_view name = Text(label, "a label");
        is_tag ? tags.push_back(name)
               : context.records.Add(name, 1, score ? Score(Number(*score), name) : 1);
      }
    }
  }
  context.records.SetTags(tags);
}

}  // namespace placegraph
