#pragma once

#include <memory>
#include <mutex>
#include <string_view>

#include "graph/base/hash.hpp"

namespace placegraph {

// Caches slow results by name, since a stream repeats its names. Threads may share
// one, and its memory is bounded.
template <typename Value>
class Memo {
 public:
  static constexpr size_t kMaxNames = 4096;

  // `work` runs unlocked, so it may use this memo too.
  template <typename Work>
  std::shared_ptr<const Value> Get(std::string_view name, const Work& work) const {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto* known = Find(values_, name)) return *known;
    }
    auto value = std::make_shared<const Value>(work());
    const std::scoped_lock lock(mutex_);
    if (values_.size() >= kMaxNames) values_.clear();
    values_.emplace(name, value);
    return value;
  }

 private:
  mutable std::mutex mutex_;
  mutable NameMap<std::shared_ptr<const Value>> values_;
};

}  // namespace placegraph
