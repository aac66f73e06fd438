// Label Studio's full JSON export, which has a task for each image.
#include <algorithm>
#include <map>

#include "ingest/formats/json_records.hpp"

namespace placegraph {
namespace {

// The last annotation that was not cancelled; or, if nobody has seen the task, the last prediction.
std::optional<Json> ChooseAnnotation(Json task) {
  for (const char* key : {"annotations", "predictions"}) {
    const std::optional<Json> all = Field(task, {key});
    if (!all || List(*all, key).size() == 0) continue;
    std::optional<Json> last;
    for (const Json each : List(*all, key)) {
      const std::optional<Json> cancelled = Field(each, {"was_cancelled"});
      const bool is_cancelled = cancelled && cancelled->is_bool() && cancelled->get_bool().value();
      if (!is_cancelled && Field(each, {"result"})) last = each;
    }
    return last;
  }
  return std::nullopt;
}

// Of a taxonomy's path, the last.
std::vector<std::string_view> Names(Json list) {
  std::vector<std::string_view> names;
  for (const Json item : List(list, "a region's labels")) {
    const size_t depth = item.is_array() ? List(item, "").size() : 0;
    names.push_back(Text(depth > 0 ? item.at(depth - 1).value() : item, "a label"));
  }
  return names;
}

// "choice" is what the template for classifying images calls it.
bool AsksForScene(Json result, const ReadContext& context) {
  const std::string_view question = TextField(result, {"from_name"});
  return IsOneOf(question, "choice choices") || context.columns.Of(question).role == Role::kScene;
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
  const std::optional<Json> chosen = ChooseAnnotation(json);
  if (!chosen) return context.records.Discard("not annotated");
  std::vector<std::string_view> tags;
  std::map<std::string, bool> is_named;  // A region's shape, labels and attributes share its id.
  for (const Json result : List(Required(*chosen, "result", "it"), "\"result\"")) {
    const std::optional<Json> value = Field(result, {"value"});
    if (!value || !value->is_object()) continue;
    if (const auto choices = Field(*value, {"choices", "taxonomy"});
        choices && Members(*value).size() == 1) {
      if (AsksForScene(result, context))
        std::ranges::copy(Names(*choices), std::back_inserter(tags));
      continue;
    }
    const std::optional<Json> id = Field(result, {"id"});
    bool& is_done = is_named[id ? Id(*id, "a region's id") : fmt::format(" {}", is_named.size())];
    const std::optional<Json> score = Field(Field(result, {"score"}) ? result : *chosen, {"score"});
    for (const auto [key, names] : Members(*value)) {
      if (is_done || !(key.ends_with("labels") || key == "taxonomy")) continue;
      for (const std::string_view name : Names(names)) {
        context.records.Add(name, 1, score ? Score(Number(*score), name) : 1);
        is_done = true;
      }
    }
  }
  for (const auto& region : is_named) {
    if (!region.second) context.log.Skip("object", "no label", region.first);
  }
  context.records.SetTags(tags);
}

}  // namespace placegraph
