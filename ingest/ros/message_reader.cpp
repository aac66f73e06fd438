#include "ingest/ros/message_reader.hpp"

#include <utility>

#include "ingest/ros/detections.hpp"

namespace placegraph {

struct MessageReader::State {
  ReadOptions options;
  Observation last;
  std::function<void(Record&)> visit = [this](Record& record) { last = record.observation; };
  ReadContext context = {options, visit, {.path = "message"}};
  JsonParser parser;
};

MessageReader::MessageReader(const ReadOptions& options) : state_(new State{options}) {}
MessageReader::MessageReader(MessageReader&&) noexcept = default;
MessageReader::~MessageReader() = default;

Observation MessageReader::Read(std::string json) {
  state_->context.records.Read(0, [&](Observation& observation) {
    ReadVisionMessage(state_->parser.ParseUnpadded(std::move(json)), observation, state_->context);
  });
  return std::exchange(state_->last, {});
}

}  // namespace placegraph
