#pragma once

#include <string>
#include <vector>

#include "placegraph/placegraph.hpp"

// Leads a traveller to a goal, by the signs and by the map of the tracker's engine, if that has
// one. Link placegraph::guide, or placegraph::map.
namespace placegraph {

struct GuideOptions {
  std::string to;                  // As for a route; or what a sign would say, as "gate B12".
  std::string from;                // Without it, the signs, rooms and poses tell.
  std::vector<std::string> avoid;  // As for a route. With no map, only "stairs" or "escalator".
};

// From now on the tracker's answers have `guidance`. For images, give ImageTracker::tracker().
// Throws kNotFound for a start or an `avoid` that the map lacks, and for an ambiguous goal.
void StartGuidance(Tracker& tracker, const GuideOptions& options);
void StopGuidance(Tracker& tracker);

}  // namespace placegraph
