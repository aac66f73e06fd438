#include "graph/store/intake.hpp"

#include <algorithm>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/store/matching.hpp"

namespace placegraph {
namespace {

void Count(bool is_new, Intake& intake, const Progress& progress) {
  ++(is_new ? intake.added : intake.already_stored);
  if (intake.added + intake.replaced > kMaxObservationsPerWrite) {
    Fail(kBadInput, "one write adds at most {} observations; ingest in parts",
         kMaxObservationsPerWrite);
  }
  const size_t done = intake.added + intake.already_stored;
  if (done % 1024 == 0 && progress) progress("storing", done, 0);
}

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

// Gives each matched recording to its source, and sets the source's other recordings aside.
std::map<std::string, Outdated> Assign(const Arrivals& arrivals,
                                       const std::map<std::string, RecordingId>& matches,
                                       Store& store) {
  std::set<std::string> renamed;
  for (const auto& [source, id] : matches) {
    if (store.recordings().at(id).source != source) renamed.insert(source);
    store.Relabel(id, source, /*is_latest=*/true);
  }
  NameMap<Recordings> by_source = BySource(store);
  std::map<std::string, Outdated> outdated;
  for (const auto& [source, arrival] : arrivals) {
    const auto match = matches.find(source);
    const bool is_known = match != matches.end();
    for (const RecordingId id : by_source[source]) {
      if (!store.recordings().at(id).is_latest || (is_known && match->second == id)) continue;
      store.Relabel(id, source, /*is_latest=*/false);
      // A known recording under this name, as when the oldest log drops off, corrects nothing.
      if (is_known && !(renamed.contains(source) && arrival.if_changed == IfChanged::kReplace))
        continue;
      std::vector<Digest> gone = store.Digests(id);
      const size_t stored = gone.size();
      std::erase_if(gone, [&batch = arrival.batch](const Digest& one) { return batch.Has(one); });
      outdated[source] = {id, stored, std::move(gone)};
    }
  }
  return outdated;
}

// Returns the ids of the observations that the graph has lost.
std::multiset<std::string> Remove(RecordingId recording, const std::vector<Digest>& digests,
                                  Store& store) {
  std::multiset<std::string> ids;
  for (const Digest& digest : digests) {
    std::string id = store.Get(recording, digest).observation.id;
    if (store.Remove(recording, digest)) ids.insert(std::move(id));
  }
  return ids;
}

// Removes what the batch holds under other digests, and returns how many that is.
size_t Tighten(RecordingId recording, const Batch& batch, Store& store) {
  std::vector<Digest> outdated = store.Digests(recording);
  std::erase_if(outdated, [&](const Digest& digest) { return batch.Has(digest); });
  store.Tighten(recording);
  return Remove(recording, outdated, store).size();
}

// What the batch has in common with the source's other recordings, which is there by chance.
std::set<Digest> InEarlier(const Batch& batch, const Recordings& own, RecordingId target,
                           const Store& store) {
  std::set<Digest> common;
  for (const RecordingId id : own) {
    if (id == target) continue;
    for (const Digest& digest : store.Digests(id)) {
      if (batch.Has(digest)) common.insert(digest);
    }
  }
  return common;
}

}  // namespace

void TakeIn(const Arrivals& arrivals, Store& store, Intake& intake, const Progress& progress) {
  std::map<std::string, RecordingId> matches = MatchRecordings(arrivals, store);
  const std::map<std::string, Outdated> outdated = Assign(arrivals, matches, store);
  RefuseChanges(arrivals, outdated);

  NameMap<Recordings> by_source = BySource(store);
  for (const auto& [source, arrival] : arrivals) {
    std::multiset<std::string> removed_ids;
    const auto change = outdated.find(source);
    if (change != outdated.end() && arrival.if_changed == IfChanged::kReplace) {
      const RecordingId id = change->second.recording;
      const bool is_reused = matches.try_emplace(source, id).second;
      store.Relabel(id, source, /*is_latest=*/is_reused);
      removed_ids = Remove(id, is_reused ? change->second.gone : store.Digests(id), store);
    }
    const bool is_new = !matches.contains(source);
    const RecordingId target = is_new ? store.AddRecording({source}) : matches[source];
    size_t restated =
        store.recordings().at(target).is_loose ? Tighten(target, arrival.batch, store) : 0;

    std::vector<Digest> digests;
    for (const auto& [digest, times] : arrival.batch.digests()) digests.push_back(digest);
    const std::set<Digest> earlier = InEarlier(arrival.batch, by_source[source], target, store);
    const std::set<Digest> by_chance = Coincidences(digests, target, is_new, store);
    arrival.batch.ForEach([&](Entry& entry) {
      entry.is_own = entry.is_own || earlier.contains(entry.digest) ||
                     (IsNumber(entry.observation.id) && by_chance.contains(entry.digest));
      const bool is_added = store.Put(target, entry);
      if (const auto corrected = removed_ids.find(entry.observation.id);
          is_added && corrected != removed_ids.end()) {
        removed_ids.erase(corrected);
        ++intake.replaced;
        return;
      }
      Count(is_added && restated == 0, intake, progress);
      if (is_added && restated > 0) --restated;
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
      return std::ranges::includes(stored, digests) || std::ranges::includes(digests, stored);
    });
    const bool is_new = same == ours.end();
    const RecordingId target = is_new ? store.AddRecording(theirs) : *same;
    if (!is_new) ours.erase(same);
    // Two machines have used one path. Neither recording is the one that a correction is of.
    if (const Recordings* rivals = Find(known, theirs.source);
        rivals && is_new && theirs.is_latest) {
      for (const RecordingId id : *rivals) store.Relabel(id, theirs.source, /*is_latest=*/false);
      store.Relabel(target, theirs.source, /*is_latest=*/false);
    }
    const std::set<Digest> by_chance = Coincidences(digests, target, is_new, store);
    for (const Digest& digest : digests) {
      Entry entry = from.Get(their_id, digest);
      entry.is_own = entry.is_own || (IsNumber(entry.observation.id) && by_chance.contains(digest));
      Count(store.Put(target, entry), intake, progress);
    }
  }
}

}  // namespace placegraph
