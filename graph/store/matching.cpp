#include "graph/store/matching.hpp"

#include <algorithm>

namespace placegraph {
namespace {

// A recording's content, to look for in batches.
class Contents {
 public:
  Contents(const Store& store, RecordingId id)
      : digests_(store.Digests(id)), is_loose_(store.recordings().at(id).is_loose) {
    if (!is_loose_) return;
    std::vector<Observation> observations;
    observations.reserve(digests_.size());
    for (const Digest& digest : digests_) observations.push_back(store.Get(id, digest).observation);
    with_ids_ = std::ranges::none_of(observations, &std::string::empty, &Observation::id);
    std::ranges::transform(observations, digests_.begin(),
                           [&](const Observation& one) { return LooseDigest(one, with_ids_); });
    std::ranges::sort(digests_);
  }

  size_t size() const { return digests_.size(); }

  bool IsIn(const Batch& batch) const {
    if (is_loose_) return std::ranges::includes(batch.LooseDigests(with_ids_), digests_);
    return std::ranges::all_of(digests_, [&](const Digest& digest) { return batch.Has(digest); });
  }

 private:
  std::vector<Digest> digests_;
  bool is_loose_;
  bool with_ids_ = true;
};

class Matcher {
 public:
  Matcher(const Arrivals& arrivals, const Store& store) : arrivals_(arrivals), store_(store) {}

  std::map<std::string, RecordingId> Match() {
    NameMap<Recordings> by_source = BySource(store_);
    for (const auto& [source, arrival] : arrivals_) Choose(source, arrival, by_source[source]);
    for (const auto& [id, recording] : store_.recordings()) {
      if (taken_.contains(id) || !recording.source.starts_with('/')) continue;
      by_witness_.emplace(recording.witness, id);
      has_loose_ = has_loose_ || recording.is_loose;
    }
    for (const auto& [source, arrival] : arrivals_) {
      if (arrival.read_alike && !matches_.contains(source)) Choose(source, arrival, Moved(arrival));
    }
    return matches_;
  }

 private:
  void Choose(const std::string& source, const Arrival& arrival, const Recordings& candidates) {
    size_t longest = 0;
    for (const RecordingId id : candidates) {
      const Contents contents(store_, id);
      if (contents.size() < std::max<size_t>(longest, 1) || !contents.IsIn(arrival.batch)) continue;
      longest = contents.size();
      matches_[source] = id;
    }
    if (longest > 0) taken_.insert(matches_[source]);
  }

  std::set<Digest> WitnessesIn(const Batch& batch) const {
    std::set<Digest> found;
    const auto look_up = [&](const Digest& digest) {
      if (by_witness_.contains(digest)) found.insert(digest);
    };
    for (const auto& [digest, times] : batch.digests()) look_up(digest);
    if (has_loose_) {
      for (const bool with_ids : {true, false})
        std::ranges::for_each(batch.LooseDigests(with_ids), look_up);
    }
    return found;
  }

  // The recordings of other files that are now in this one, and no longer in theirs.
  Recordings Moved(const Arrival& arrival) {
    Recordings moved;
    for (const Digest& witness : WitnessesIn(arrival.batch)) {
      for (auto [next, end] = by_witness_.equal_range(witness); next != end;) {
        const RecordingId id = next->second;
        const Contents contents(store_, id);
        if (!taken_.contains(id) && !contents.IsIn(arrival.batch)) {
          ++next;
        } else if (taken_.contains(id) || IsStillThere(id, contents, arrival)) {
          next = by_witness_.erase(next);
        } else {
          moved.push_back(id);
          if (contents.size() == arrival.batch.digests().size()) return moved;
          ++next;
        }
      }
    }
    return moved;
  }

  bool IsStillThere(RecordingId id, const Contents& contents, const Arrival& finder) const {
    const Recording& recording = store_.recordings().at(id);
    if (!recording.is_latest) return false;
    if (const auto named = arrivals_.find(recording.source); named != arrivals_.end()) {
      return contents.IsIn(named->second.batch);
    }
    const std::optional<Batch> now = finder.read_alike(recording.source);
    return !now || contents.IsIn(*now);
  }

  const Arrivals& arrivals_;
  const Store& store_;
  std::map<std::string, RecordingId> matches_;
  std::set<RecordingId> taken_;
  std::multimap<Digest, RecordingId> by_witness_;
  bool has_loose_ = false;
};

}  // namespace

NameMap<Recordings> BySource(const Store& store) {
  NameMap<Recordings> by_source;
  for (const auto& [id, recording] : store.recordings()) by_source[recording.source].push_back(id);
  return by_source;
}

std::map<std::string, RecordingId> MatchRecordings(const Arrivals& arrivals, const Store& store) {
  return Matcher(arrivals, store).Match();
}

std::set<Digest> Coincidences(std::span<const Digest> digests, RecordingId target, bool is_new,
                              const Store& store) {
  std::set<Digest> common;
  if (store.recordings().size() == 1) return common;
  const std::vector<Digest> held = is_new ? std::vector<Digest>() : store.Digests(target);
  for (const Digest& digest : digests) {
    if (!std::ranges::binary_search(held, digest) && store.Shares(digest)) common.insert(digest);
  }
  if (common.empty() || common.size() == digests.size()) return {};
  for (const auto& [id, recording] : store.recordings()) {
    if (id == target ||
        (!recording.is_loose && !std::ranges::binary_search(digests, recording.witness)))
      continue;
    const std::vector<Digest> theirs = store.Digests(id);
    if (!std::ranges::includes(digests, theirs)) continue;
    for (const Digest& digest : theirs) common.erase(digest);
  }
  return common;
}

}  // namespace placegraph
