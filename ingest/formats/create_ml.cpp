// Apple's Create ML: a list of images, each with its labelled boxes.
#include "ingest/formats/json_records.hpp"

namespace placegraph {

bool IsCreateMlImage(Json json) {
  const auto boxes = Field(json, {"annotations", "annotation"});
  if (!boxes || !boxes->is_array() || !Field(json, {"image", "imagefilename"})) return false;
  const simdjson::dom::array list = List(*boxes, "");
  return list.begin() == list.end() || Field(*list.begin(), {"coordinates"});
}

void ReadCreateMlImage(Json json, Observation& observation, ReadContext& context) {
  context.file.Found(kCreateMl, "Create ML JSON");
  observation.id = TextField(json, {"image", "imagefilename"});
  for (const Json box :
       List(Field(json, {"annotations", "annotation"}).value_or(json), "\"annotations\"")) {
    const std::string label = Id(Required(box, "label", "a box"), "a label");
    const auto score = Field(box, {"confidence", "score"});
    context.records.Add(label, 1, score ? Score(Number(*score), label) : 1);
  }
}

}  // namespace placegraph
