#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ingest/core/read_context.hpp"
#include "ingest/json/value.hpp"

// One object in JSON, whose keys mean what a table's columns would. All throw kBadInput.
namespace placegraph {

// The name is a view of the JSON or of the label table.
struct ListedObject {
  std::string_view name;
  uint32_t count = 1;
  float score = 1;
};

std::string_view ClassName(Json name_or_id, ReadContext& context);
uint32_t CountOf(Json count, std::string_view name);
float ScoreOf(Json score, std::string_view name, std::string_view key, bool is_percent);

// A name, or a record with a name.
ListedObject ReadListed(Json item, ReadContext& context);

// Sets the count and the score from a record. With no score, it refuses a key that may be one and
// would drop the object.
void ReadCountAndScore(Json record, const ReadContext& context, ListedObject& listed);

// The objects in the regions that VIA and Label Studio write into a cell.
std::vector<ListedObject> ReadRegions(Json regions, ReadContext& context);

}  // namespace placegraph
