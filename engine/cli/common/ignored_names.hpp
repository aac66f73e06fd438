#pragma once

#include <mutex>
#include <set>
#include <string>

#include "placegraph/placegraph.hpp"

namespace placegraph::cli {

// Reports each ignored or substituted name once on standard error, with suggestions. Threads may
// share it.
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
