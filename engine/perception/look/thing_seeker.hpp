#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>

#include "graph/scenes/name_resolver.hpp"
#include "placegraph/see.hpp"

namespace placegraph {

// Looks for what a user asks for in a frame's views. Threads may share one.
class ThingSeeker {
 public:
  ThingSeeker(ModelOptions models, RuntimeOptions runtime)
      : models_(std::move(models)), runtime_(std::move(runtime)) {}

  // Nothing if `request` names no thing, or its words cannot be embedded.
  std::optional<Sought> Seek(const NameResolver& resolver, std::string_view request,
                             std::span<const View> views) const;

 private:
  std::vector<float> Embed(const NameResolver& resolver, const std::string& words) const;

  ModelOptions models_;
  RuntimeOptions runtime_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::vector<float>> embedded_;
};

}  // namespace placegraph
