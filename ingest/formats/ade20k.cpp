// ADE20K's JSON for an image.
#include "ingest/formats/json_records.hpp"

namespace placegraph {
namespace {

// Matlab writes a list of one as the thing itself.
template <typename Visit>
void ForEachOfMatlab(std::optional<Json> value, Visit visit) {
  if (!value) return;
  if (!value->is_array()) return visit(*value);
  for (const Json item : List(*value, "")) visit(item);
}

}  // namespace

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

}  // namespace placegraph
