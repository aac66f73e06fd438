#pragma once

#include "ingest/core/read_context.hpp"
#include "ingest/json/value.hpp"

// The formats in which one small JSON value is one observation.
namespace placegraph {

// Fills the observation from the value, inside RecordBuilder::Read().
using RecordReader = void (*)(Json json, Observation& observation, ReadContext& context);

void ReadAde20k(Json json, Observation& observation, ReadContext& context);
void ReadLabelme(Json json, Observation& observation, ReadContext& context);
void ReadLabelStudioTask(Json json, Observation& observation, ReadContext& context);
bool IsLabelStudioTask(Json json);
void ReadCreateMlImage(Json json, Observation& observation, ReadContext& context);
bool IsCreateMlImage(Json json);

// Null for a value of no such format.
RecordReader RecordReaderFor(Json json);

// An item of a list of objects: a name, or a name with its count or score, as Ultralytics has it.
bool IsListedObject(Json item);
Object ReadListedObject(Json item, ReadContext& context);

}  // namespace placegraph
