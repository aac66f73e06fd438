#pragma once

#include "ingest/core/read_context.hpp"
#include "ingest/json/value.hpp"

// Label Studio's full JSON export, which has a task for each image.
namespace placegraph {

bool IsLabelStudioTask(Json json);
void ReadLabelStudioTask(Json json, Observation& observation, ReadContext& context);

}  // namespace placegraph
