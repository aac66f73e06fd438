#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "graph/store/intake.hpp"

// Which of what arrives has been stored already.
namespace placegraph {

using Recordings = std::vector<RecordingId>;

NameMap<Recordings> BySource(const Store& store);

// The stored recording that each source goes on with: the longest of its own that it holds whole,
// or else one that has moved here from another file.
std::map<std::string, RecordingId> MatchRecordings(const Arrivals& arrivals, const Store& store);

// Those of the sorted `digests` that other recordings have too, though neither side is a copy of
// the other. Where the ids are only frame numbers, these are different sightings.
std::set<Digest> Coincidences(std::span<const Digest> digests, RecordingId target, bool is_new,
                              const Store& store);

}  // namespace placegraph
