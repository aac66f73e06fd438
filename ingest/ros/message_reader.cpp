#include "ingest/ros/message_reader.hpp"

#include <utility>

#include "ingest/ros/detections.hpp"
#include "ingest/ros/pose_tree.hpp"

namespace placegraph {

struct MessageReader::State {
  ReadOptions options;
  std::function<void(Record&)> visit;
  ReadContext context = {options, visit, {.path = "message"}};
  JsonParser parser;
  ros::PoseTree poses{/*kept_seconds=*/30};
};

MessageReader::MessageReader(const ReadOptions& options) : state_(new State{options}) {}
MessageReader::MessageReader(MessageReader&&) noexcept = default;
MessageReader::~MessageReader() = default;

Observation MessageReader::Read(std::string json) {
  Observation read;
  state_->visit = [&](Record& record) { read = std::move(record.observation); };
  state_->context.records.Read(0, [&](Observation& observation) {
    ReadVisionMessage(state_->parser.ParseUnpadded(std::move(json)), observation, state_->context);
  });
  if (read.t) read.pose = PoseAt(*read.t);
  return read;
}

void MessageReader::AddPoses(std::string json, const std::string& topic) {
  state_->poses.Add(state_->parser.ParseUnpadded(std::move(json)), topic);
}

std::optional<Pose> MessageReader::PoseAt(double t) const { return state_->poses.At(t); }

}  // namespace placegraph
