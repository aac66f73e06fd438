#pragma once

#include <string>
#include <utility>
#include <vector>

#include "ingest/core/read_context.hpp"

namespace placegraph {

// Bad items of a JSON document that may yet turn out to be some other program's.
class HeldFaults {
 public:
  template <typename Action>
  void Try(size_t line, Action read) {
    if (faults_.size() > kMost) return;
    try {
      read();
    } catch (const Error& error) {
      faults_.emplace_back(line, error.what());
    }
  }

  void Report(ReadContext& context) const {
    for (const auto& [line, cause] : faults_) context.log.Reject(line, cause);
    if (faults_.size() > kMost) Fail(kBadInput, "more than {} records are bad", kMost);
  }

 private:
  static constexpr size_t kMost = 10'000;
  std::vector<std::pair<size_t, std::string>> faults_;
};

}  // namespace placegraph
