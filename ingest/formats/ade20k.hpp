#pragma once

#include "ingest/core/read_context.hpp"
#include "ingest/json/value.hpp"

namespace placegraph {

// ADE20K's JSON for an image.
void ReadAde20k(Json json, Observation& observation, ReadContext& context);

}  // namespace placegraph
