#include "graph/store/intake.hpp"

#include <algorithm>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

using Recordings = std::vector<RecordingId>;

NameMap<Recordings> BySource(const Store& store) {
  NameMap<Recordings> by_source;
  for (const auto& [id, recording] : store.recordings()) by_source[recording.source].push_back(id);
  return by_source;
}

void Count(bool is_new, Intake& intake, const Progress& progress) {
  ++(is_new ? intake.added : intake.already_stored);
  if (intake.added + intake.replaced > kMaxObservationsPerWrite) {
    Fail(kBadInput, "one write adds at most {} observations; ingest in parts",
         kMaxObservationsPerWrite);
  }
  const size_t done = intake.added + intake.already_stored;
  if (done % 1024 == 0 && progress) progress("storing", done, 0);
}

// Finds the stored recording that each arrival goes on with: the longest that it holds whole.
class Matcher {
 public:
  Matcher(const Arrivals& arrivals, const Store& store) : arrivals_(arrivals), store_(store) {}

  std::map<std::string, RecordingId> Match() {
    NameMap<Recordings> by_source = BySource(store_);
    for (const auto& [source, arrival] : arrivals_) Choose(source, arrival, by_source[source]);
    for (const auto& [id, recording] : store_.recordings()) {
      if (!taken_.contains(id) && recording.source.starts_with('/')) {
        by_digest_.emplace(recording.first, id);
      }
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
      const std::vector<Digest> digests = store_.Digests(id);
      if (digests.size() < std::max<size_t>(longest, 1) || !arrival.batch.HasAll(digests)) continue;
      longest = digests.size();
      matches_[source] = id;
    }
    if (longest > 0) taken_.insert(matches_[source]);
  }

  // The recordings of other files that are now in this one, and no longer in theirs.
  Recordings Moved(const Arrival& arrival) {
    Recordings moved;
    for (const auto& [digest, times] : arrival.batch.digests()) {
      for (auto [next, end] = by_digest_.equal_range(digest); next != end;) {
        const RecordingId id = next->second;
        const std::vector<Digest> digests = store_.Digests(id);
        if (!taken_.contains(id) && !arrival.batch.HasAll(digests)) {
          ++next;
        } else if (taken_.contains(id) || IsStillThere(id, digests, arrival)) {
          next = by_digest_.erase(next);
        } else {
          moved.push_back(id);
          if (digests.size() == arrival.batch.digests().size()) return moved;
          ++next;
        }
      }
    }
    return moved;
  }

  bool IsStillThere(RecordingId id, const std::vector<Digest>& digests,
                    const Arrival& finder) const {
    const Recording& recording = store_.recordings().at(id);
    if (!recording.is_latest) return false;
    if (const auto named = arrivals_.find(recording.source); named != arrivals_.end()) {
      return named->second.batch.HasAll(digests);
    }
    const std::optional<Batch> now = finder.read_alike(recording.source);
    return !now || now->HasAll(digests);
  }

  const Arrivals& arrivals_;
  const Store& store_;
  std::map<std::string, RecordingId> matches_;
  std::set<RecordingId> taken_;
  std::multimap<Digest, RecordingId> by_digest_;
};

// A source's latest recording, where the source no longer holds all of it.
struct Outdated {
  RecordingId recording;
  size_t stored;
  std::vector<Digest> gone;
};

void RefuseChanges(const Arrivals& arrivals, const std::map<std::string, Outdated>& outdated) {
  std::vector<std::string> sources;
  for (const auto& [source, change] : outdated) {
    if (arrivals.at(source).if_changed == IfChanged::kRefuse) sources.push_back(source);
  }
  if (sources.empty()) return;
  const Outdated& first = outdated.at(sources[0]);
  Fail(kBadInput,
       "{}: {} of the {} stored from it {} changed or gone{}, so nothing was written. Give "
       "`replace` if it is a correction, or `add` if it is a new recording",
       sources[0], first.gone.size(), Plural(first.stored, "observation"),
       first.gone.size() == 1 ? "has" : "have",
       sources.size() > 1 ? fmt::format(" (as in {})", Plural(sources.size() - 1, "more file"))
                          : "");
}

}  // namespace

void TakeIn(const Arrivals& arrivals, Store& store, Intake& intake, const Progress& progress) {
  std::map<std::string, RecordingId> matches = Matcher(arrivals, store).Match();
  for (const auto& [source, id] : matches) store.Relabel(id, source, /*is_latest=*/true);

  NameMap<Recordings> by_source = BySource(store);
  std::map<std::string, Outdated> outdated;
  for (const auto& [source, arrival] : arrivals) {
    const auto match = matches.find(source);
    for (const RecordingId id : by_source[source]) {
      if (!store.recordings().at(id).is_latest || (match != matches.end() && match->second == id)) {
        continue;
      }
      store.Relabel(id, source, /*is_latest=*/false);
      std::vector<Digest> gone = store.Digests(id);
      const size_t stored = gone.size();
      std::erase_if(gone, [&batch = arrival.batch](const Digest& one) { return batch.Has(one); });
      if (!gone.empty()) outdated[source] = {id, stored, std::move(gone)};
    }
  }
  RefuseChanges(arrivals, outdated);

  for (const auto& [source, arrival] : arrivals) {
    std::multiset<std::string> removed_ids;
    const auto change = outdated.find(source);
    if (change != outdated.end() && arrival.if_changed == IfChanged::kReplace) {
      const RecordingId id = change->second.recording;
      const bool is_reused = matches.try_emplace(source, id).second;
      store.Relabel(id, source, /*is_latest=*/is_reused);
      for (const Digest& digest : is_reused ? change->second.gone : store.Digests(id)) {
        std::string name = store.Get(id, digest).observation.id;
        if (store.Remove(id, digest)) removed_ids.insert(std::move(name));
      }
    }
    const auto match = matches.find(source);
    const RecordingId target =
        match != matches.end() ? match->second : store.AddRecording(source, /*is_latest=*/true);
    // A new recording's ids start again, so what it has in common with an earlier one is chance.
    std::set<Digest> earlier;
    for (const RecordingId id : by_source[source]) {
      if (id == target) continue;
      for (const Digest& digest : store.Digests(id)) {
        if (arrival.batch.Has(digest)) earlier.insert(digest);
      }
    }
    arrival.batch.ForEach([&](Entry& entry) {
      entry.is_own = entry.is_own || earlier.contains(entry.digest);
      const bool is_new = store.Put(target, entry);
      const auto corrected = is_new ? removed_ids.find(entry.observation.id) : removed_ids.end();
      if (corrected == removed_ids.end()) return Count(is_new, intake, progress);
      removed_ids.erase(corrected);
      ++intake.replaced;
    });
    intake.removed += removed_ids.size();
  }
}

void Merge(const Store& from, Store& store, Intake& intake, const Progress& progress) {
  NameMap<Recordings> unmatched = BySource(store);
  const NameMap<Recordings> known = unmatched;
  for (const auto& [their_id, theirs] : from.recordings()) {
    const std::vector<Digest> digests = from.Digests(their_id);
    Recordings& ours = unmatched[theirs.source];
    // One is the other with more appended.
    const auto same = std::ranges::find_if(ours, [&](RecordingId id) {
      const std::vector<Digest> stored = store.Digests(id);
      return std::ranges::includes(stored, digests, {}, Bytes, Bytes) ||
             std::ranges::includes(digests, stored, {}, Bytes, Bytes);
    });
    const RecordingId target =
        same != ours.end()
            ? *same
            : store.AddRecording(theirs.source, theirs.is_latest && !known.contains(theirs.source));
    if (same != ours.end()) ours.erase(same);
    for (const Digest& digest : digests) {
      Count(store.Put(target, from.Get(their_id, digest)), intake, progress);
    }
  }
}

}  // namespace placegraph
