#pragma once

#include "ingest/core/input.hpp"
#include "ingest/core/read_context.hpp"

namespace placegraph {

// Reads CSV or TSV.
void ReadTable(Input& input, ReadContext& context);

}  // namespace placegraph
