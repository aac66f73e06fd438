#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/scenes/hierarchy.hpp"
#include "graph/scenes/name_resolver.hpp"

namespace placegraph {

// How each kind of building of data/vocabulary/buildings.txt changes a graph's prior. The first
// kind has no name, and is whatever that prior describes.
class BuildingKinds {
 public:
  using Belief = std::vector<float>;  // A probability for each kind.

  BuildingKinds(const NameResolver& resolver, const Hierarchy& hierarchy,
                std::span<const float> prior);

  const std::vector<std::string>& names() const { return names_; }
  const Belief& usual() const { return usual_; }

  // Certainty of that kind, under any of its names. Throws kNotFound.
  Belief Named(std::string_view name) const;

  // For each scene, the factor on its prior.
  std::vector<float> Ratios(const Belief& belief) const;

  // For each kind, how well it explains a frame that had these probabilities under those `ratios`.
  std::vector<float> Likelihoods(std::span<const float> probabilities,
                                 std::span<const float> ratios) const;

 private:
  std::vector<std::string> names_ = {""};
  std::vector<std::vector<float>> ratios_;  // For each kind and scene.
  Belief usual_;
};

}  // namespace placegraph
