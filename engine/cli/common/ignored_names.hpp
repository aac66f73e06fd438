#pragma once

#include <mutex>
#include <set>
#include <string>

#include "placegraph/placegraph.hpp"

namespace placegraph::cli {

// Notes on standard error, once each, the names that a stream's answers ignore, with what may have
// been meant, and those that they read as others. Threads may share it.
class IgnoredNames {
 public:
  explicit IgnoredNames(Engine engine) : engine_(std::move(engine)) {}

  void Note(const Answer& answer);

 private:
  Engine engine_;
  std::mutex mutex_;
  std::set<std::string> noted_;
  std::set<std::string> readings_;
};

}  // namespace placegraph::cli
