#include "query/stream/drop_filter.hpp"

#include "graph/scenes/drops.hpp"

namespace placegraph {

void DropFilter::Update(std::span<const Look> looks, double elapsed,
                        std::vector<Answer::Event>& events) {
  // After so long out of view, it may be the next flight.
  constexpr double kNextDropSeconds = 4;
  for (auto& [kind, seconds] : unseen_seconds_) seconds += elapsed;
  std::erase_if(unseen_seconds_, [&](const auto& each) { return each.second >= kNextDropSeconds; });
  const std::optional<std::string> scene = DropInView(looks);
  if (scene && unseen_seconds_.insert_or_assign(DropKind(*scene), 0).second)
    events.push_back({.entered = *scene, .is_drop = true});
}

bool DropFilter::HasAnnounced(std::string_view scene) const {
  return unseen_seconds_.contains(DropKind(scene));
}

}  // namespace placegraph
