#pragma once

#include "ingest/json_value.hpp"
#include "ingest/sink.hpp"

// The formats in which one small JSON value is one observation.
namespace placegraph {

// Fills the observation from the value, inside Sink::Read().
using RecordReader = void (*)(Json json, Observation& observation, Sink& sink);

// Null for a value of no such format.
RecordReader RecordReaderFor(Json json);

void ReadVisionMessage(Json json, Observation& observation, Sink& sink);

// An item of a list of objects: a name, or a name with its count or score, as Ultralytics has it.
bool IsListedObject(Json item);
Object ReadListedObject(Json item, Sink& sink);

}  // namespace placegraph
