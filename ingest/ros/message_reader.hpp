#pragma once

#include <memory>
#include <string>

#include "placegraph/read.hpp"

namespace placegraph {

// Reads live messages one at a time, as those in a bag are read. For one thread.
class MessageReader {
 public:
  explicit MessageReader(const ReadOptions& options);
  MessageReader(MessageReader&&) noexcept;
  ~MessageReader();

  // Throws kBadInput.
  Observation Read(std::string json);

  // A message of tf or of odometry. Throws kBadInput.
  void AddPoses(std::string json, const std::string& topic);
  // By those, as in a bag, for the last half minute.
  std::optional<Pose> PoseAt(double t) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace placegraph
