// The JSON that the labelme tool saves for an image.
#include <set>

#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/values.hpp"
#include "ingest/formats/json_records.hpp"
#include "ingest/table/listed.hpp"

namespace placegraph {

void ReadLabelme(Json json, Observation&, ReadContext& context) {
  context.file.Found(kLabelme, "labelme JSON");
  context.records.SetImage(TextField(json, {"imagePath"}));
  const auto is_real = [](std::string_view label) {
    return !IsOneOf(Strip(label), "__ignore__ _background_");
  };
  std::set<std::pair<std::string, std::string>> groups;
  for (const Json shape : List(Required(json, "shapes", "the file"), "\"shapes\"")) {
    const std::string_view label = Strip(TextField(shape, {"label"}));
    const auto group = Field(shape, {"group_id"});
    if (!is_real(label)) continue;
    // Tools that label with a model add its score.
    const auto given = Field(shape, {"score", "confidence"});
    const float score = given ? ScoreOf(*given, label, "score", /*is_percent=*/false) : 1;
    const bool counts = !IsTooFaint(score, context.options.min_score);
    if (!group || !counts || groups.emplace(SpellingKey(label), Id(*group, "\"group_id\"")).second)
      context.records.Add(label, 1, score);
  }
  std::vector<std::string_view> tags;
  if (const auto flags = Field(json, {"flags"}); flags && flags->is_object()) {
    for (const auto [flag, value] : Members(*flags)) {
      if (value.is_bool() && value.get_bool().value() && is_real(flag)) tags.push_back(flag);
    }
  }
  context.records.SetTags(tags);
}

}  // namespace placegraph
