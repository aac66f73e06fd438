#include "ingest/ros/message_reader.hpp"

#include <utility>

#include "ingest/ros/detections.hpp"

namespace placegraph {

struct MessageReader::State {
  ReadOptions options;
  std::function<void(Record&)> visit;
  ReadContext context = {options, visit, {.path = "message"}};
  JsonParser parser;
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
  return read;
}

}  // namespace placegraph
