#pragma once

#include <vector>

#include "ingest/core/record_builder.hpp"
#include "ingest/json/value.hpp"

// The "signs", "looks" and "pose" of an observation in JSON. All throw kBadInput.
namespace placegraph {

void AddSigns(Json signs, RecordBuilder& records);

// Scenes with their probabilities, or a list of records as Transformers' pipelines give it.
std::vector<Look> ReadLooks(Json looks);

// With x, y, z and yaw, or as ROS has it. Nothing for anything else of that name, such as a
// person's.
std::optional<Pose> ReadPose(Json pose);

}  // namespace placegraph
