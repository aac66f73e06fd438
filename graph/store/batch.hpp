#pragma once

#include <functional>
#include <map>
#include <string>

#include "graph/base/bytes.hpp"
#include "graph/store/entry.hpp"

namespace placegraph {

// What one source holds now, packed small until it can be compared with what is stored.
class Batch {
 public:
  // Positions count from each file's start, so that the order of a source's files does not matter.
  void BeginFile() { position_ = 0; }

  // Throws kBadInput for an observation that is past the limits.
  void Add(const Observation& observation);

  bool empty() const { return digests_.empty(); }
  size_t bytes() const { return observations_.bytes().size() + 64 * digests_.size(); }

  bool Has(const Digest& digest) const { return digests_.contains(digest); }
  const std::map<Digest, uint32_t>& digests() const { return digests_; }

  // Sorted, with repeats. For a batch that is whole.
  const std::vector<Digest>& LooseDigests(bool with_ids) const;

  // A source's name for observations that came with none.
  std::string NameByContent() const;

  void ForEach(const std::function<void(Entry&)>& visit) const;

 private:
  ByteWriter observations_;
  ByteWriter moments_;  // Positions and times.
  uint64_t times_ = 0;  // A hash of the times.
  mutable std::array<std::vector<Digest>, 2> loose_digests_;
  std::map<Digest, uint32_t> digests_;  // With how often each was met.
  uint64_t position_ = 0;
};

}  // namespace placegraph
