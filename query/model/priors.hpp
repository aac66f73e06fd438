#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/scenes/hierarchy.hpp"
#include "graph/scenes/name_resolver.hpp"
#include "query/model/simd.hpp"

namespace placegraph {

// Keeps a scene that is ruled out from giving infinity minus infinity.
inline constexpr float kMinLogPrior = -30;

// A line of a table like data/recipes/builtin/priors.txt. It points into the table's text.
struct PriorShare {
  std::string sign;  // The sign's node; empty for the scene's own prior.
  float share = 0;
  std::vector<std::string_view> places;
  size_t line = 0;

  // Places that the graph lacks are left out.
  std::vector<SceneId> Scenes(const NameResolver& resolver, const Hierarchy& hierarchy) const;
};

// Both throw kBadInput, with the line, for a malformed table.
std::vector<PriorShare> ParsePriors(std::string_view table, std::string_view origin = "priors");
std::string ReadPriorsFile(const std::filesystem::path& path);

// Throws kNotFound, with the line, for a place that the graph lacks.
void CheckPlaces(const NameResolver& resolver, std::string_view table, std::string_view origin);

// `overrides`, and the lines of `base` about other subjects.
std::string OverridePriors(std::string_view base, std::string_view overrides);

// Both move shares of probability to the places that they name.
std::vector<float> WithShares(const NameResolver& resolver, const Hierarchy& hierarchy,
                              std::span<const PriorShare> shares, std::span<const float> before);
void ApplyScenePriors(const NameResolver& resolver, std::string_view table,
                      simd::Floats& log_prior);

// The first `scenes` of `log_prior`, as probabilities.
std::vector<float> PriorChances(const simd::Floats& log_prior, size_t scenes);

}  // namespace placegraph
