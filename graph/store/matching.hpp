#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "graph/store/ingestion.hpp"

// Matches new input to the recordings that are already stored.
namespace placegraph {

using Recordings = std::vector<RecordingId>;

NameMap<Recordings> BySource(const Store& store);

// The stored recording that each source continues: the longest of its own that it still contains,
// or else one that has moved here from another file.
std::map<std::string, RecordingId> MatchRecordings(const SourceInputs& inputs, const Store& store);

// Finds the records that two recordings share, though neither is a copy of the other. Where the ids
// are only frame numbers, these are different sightings.
class ChanceMatches {
 public:
  explicit ChanceMatches(const Store& store);

  // Those among the sorted `digests`, which are about to be put in `target`.
  std::set<Digest> Among(std::span<const Digest> digests, RecordingId target, bool is_new);

 private:
  void Watch(RecordingId recording);

  const Store& store_;
  // Each recording under one of its digests. Only a file with that digest can hold all of it.
  std::multimap<Digest, RecordingId> watched_;
  std::optional<RecordingId> last_target_;
};

// Those of the batch's digests that the recording holds under a shorter id.
std::set<Digest> HeldByShortId(const Batch& batch, RecordingId recording, const Store& store);

// Two cameras may each have a file 0001.txt with one oven in it. A record holds no boxes, so only
// the files tell such images from copies.
class SingleRecordFiles {
 public:
  explicit SingleRecordFiles(const Store& store);

  // Takes a source of one record. Returns whether other files hold that record, but none of them
  // has the same numbers in it.
  bool IsOtherImage(const std::string& source, const Digest& digest, RecordingId recording);

 private:
  const Store& store_;
  std::multimap<Digest, RecordingId> by_digest_;
};

}  // namespace placegraph
