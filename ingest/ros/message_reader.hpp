#pragma once

#include <memory>
#include <string>

#include "placegraph/read.hpp"

namespace placegraph {

// Reads live messages of detections one at a time, as those in a bag are read. For one thread.
class MessageReader {
 public:
  explicit MessageReader(const ReadOptions& options);
  MessageReader(MessageReader&&) noexcept;
  ~MessageReader();

  // Throws kBadInput.
  Observation Read(std::string json);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace placegraph
