#pragma once

#include "ingest/core/read_context.hpp"
#include "ingest/json/value.hpp"

namespace placegraph {

// The JSON that the labelme tool saves for an image.
void ReadLabelme(Json json, Observation& observation, ReadContext& context);

}  // namespace placegraph
