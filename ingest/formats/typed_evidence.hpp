#pragma once

#include <vector>

#include "ingest/core/record_builder.hpp"
#include "ingest/json/value.hpp"

// The "signs" and "looks" of an observation in JSON. Both throw kBadInput.
namespace placegraph {

void AddSigns(Json signs, RecordBuilder& records);

// Scenes with their probabilities, or a list of records as Transformers' pipelines give it.
std::vector<Look> ReadLooks(Json looks);

}  // namespace placegraph
