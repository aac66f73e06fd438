#pragma once

#include "ingest/core/read_context.hpp"
#include "ingest/json/value.hpp"

// The messages of vision_msgs, darknet_ros and the like, as JSON.
namespace placegraph {

// Of a message's header, in seconds. A stamp of zero was never set.
std::optional<double> Stamp(Json message);

bool IsListOfDetections(std::string_view field);
bool IsVisionMessage(Json json);
void ReadVisionMessage(Json json, Observation& observation, ReadContext& context);

}  // namespace placegraph
