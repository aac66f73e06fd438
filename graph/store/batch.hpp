#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "graph/base/bytes.hpp"
#include "graph/store/entry.hpp"

namespace placegraph {

// A source's current observations, packed until they can be compared with the stored ones.
class Batch {
 public:
  // Positions count from each file's start, so that the order of a source's files does not matter.
  void BeginFile() { position_ = 0; }

  // Throws kBadInput for an observation that is past the limits.
  void Add(const Observation& given);

  bool empty() const { return digests_.empty(); }
  size_t bytes() const { return observations_.bytes().size() + 64 * digests_.size(); }

  // Also under a shorter id. Call it only after the last Add().
  bool Has(const Digest& digest) const {
    return digests_.contains(digest) || ByShortId().contains(digest);
  }
  const std::map<Digest, uint32_t>& digests() const { return digests_; }

  // A table's ids are "f1.jpg" until a second video has such a frame, and then "a.mp4:f1.jpg". This
  // leads from the digests that the records had with the short ids to those that they have now.
  const std::map<Digest, Digest>& ByShortId() const;

  // Sorted, with repeats. Call it only after the last Add().
  const std::vector<Digest>& LegacyDigests(bool with_ids) const;

  // A source's name for observations that came with none.
  std::string NameByContent() const;

  void ForEach(const std::function<void(Entry&)>& visit) const;

 private:
  ByteWriter observations_;
  ByteWriter positions_and_times_;
  uint64_t times_hash_ = 0;
  mutable std::array<std::vector<Digest>, 2> legacy_digests_;
  mutable std::optional<std::map<Digest, Digest>> by_short_id_;
  std::map<Digest, uint32_t> digests_;  // With how often each occurs.
  uint64_t position_ = 0;
};

}  // namespace placegraph
