#pragma once

#include <string>
#include <utility>
#include <vector>

#include "ingest/core/read_context.hpp"

namespace placegraph {

// Errors in a JSON document's items, kept until the document is known to be annotations.
class DeferredErrors {
 public:
  template <typename Action>
  void Try(size_t line, Action read) {
    if (errors_.size() > kMaxErrors) return;
    try {
      read();
    } catch (const Error& error) {
      errors_.emplace_back(line, error.what());
    }
  }

  void Report(ReadContext& context) const {
    for (const auto& [line, cause] : errors_) context.log.Reject(line, cause);
    if (errors_.size() > kMaxErrors) Fail(kBadInput, "more than {} records are bad", kMaxErrors);
  }

 private:
  static constexpr size_t kMaxErrors = 10'000;
  std::vector<std::pair<size_t, std::string>> errors_;
};

}  // namespace placegraph
