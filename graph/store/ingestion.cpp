#include "graph/store/ingestion.hpp"

#include <algorithm>
#include <set>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/store/matching.hpp"

namespace placegraph {
namespace {

void CountObservation(bool is_new, WriteTotals& totals, const Progress& progress) {
  ++(is_new ? totals.added : totals.already_stored);
  if (totals.added + totals.replaced > kMaxObservationsPerWrite) {
    Fail(kBadInput, "one write adds at most {} observations; ingest in parts",
         kMaxObservationsPerWrite);
  }
  const size_t done = totals.added + totals.already_stored;
  if (done % 1024 == 0 && progress) progress("storing", done, 0);
}

// A source's latest recording, some of which is no longer in the source.
struct ChangedSource {
  RecordingId recording;
  size_t stored;
  std::vector<Digest> gone;
};

void RefuseChanges(const SourceInputs& inputs,
                   const std::map<std::string, ChangedSource>& outdated) {
  std::vector<std::string> sources;
  for (const auto& [source, change] : outdated) {
    if (inputs.at(source).if_changed == IfChanged::kRefuse) sources.push_back(source);
  }
  if (sources.empty()) return;
  const ChangedSource& first = outdated.at(sources[0]);
  Fail(kBadInput,
       "{}: {} of the {} stored from it {} changed or gone{}, so nothing was written. Give "
       "`replace` if it is a correction, or `add` if it is a new recording",
       sources[0], first.gone.size(), Plural(first.stored, "observation"),
       first.gone.size() == 1 ? "has" : "have",
       sources.size() > 1 ? fmt::format(" (as in {})", Plural(sources.size() - 1, "more file"))
                          : "");
}

// Gives each matched recording to its source, and marks its others as not the latest.
std::map<std::string, ChangedSource> AssignRecordings(
    const SourceInputs& inputs, const std::map<std::string, RecordingId>& matches, Store& store) {
  std::set<std::string> renamed;
  for (const auto& [source, id] : matches) {
    if (store.recordings().at(id).source != source) renamed.insert(source);
    store.SetSource(id, source, /*is_latest=*/true);
  }
  NameMap<Recordings> by_source = BySource(store);
  std::map<std::string, ChangedSource> outdated;
  for (const auto& [source, input] : inputs) {
    const auto match = matches.find(source);
    const bool is_known = match != matches.end();
    for (const RecordingId id : by_source[source]) {
      if (!store.recordings().at(id).is_latest || (is_known && match->second == id)) continue;
      store.SetSource(id, source, /*is_latest=*/false);
      // A known recording that has moved to this name, as in log rotation, is not a correction.
      if (is_known && !(renamed.contains(source) && input.if_changed == IfChanged::kReplace))
        continue;
      std::vector<Digest> gone = store.Digests(id);
      const size_t stored = gone.size();
      std::erase_if(gone, [&batch = input.batch](const Digest& one) { return batch.Has(one); });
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
size_t Upgrade(RecordingId recording, const Batch& batch, Store& store) {
  std::vector<Digest> outdated = store.Digests(recording);
  std::erase_if(outdated, [&](const Digest& digest) { return batch.Has(digest); });
  store.Upgrade(recording);
  return Remove(recording, outdated, store).size();
}

// What the batch has in common with the source's other recordings, which is there by chance.
std::set<Digest> InOtherRecordings(const Batch& batch, const Recordings& own, RecordingId target,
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

void AddSources(const SourceInputs& inputs, Store& store, WriteTotals& totals,
                const Progress& progress) {
  std::map<std::string, RecordingId> matches = MatchRecordings(inputs, store);
  const std::map<std::string, ChangedSource> outdated = AssignRecordings(inputs, matches, store);
  RefuseChanges(inputs, outdated);

  NameMap<Recordings> by_source = BySource(store);
  SingleRecordFiles single_files(store);
  ChanceMatches chance_matches(store);
  for (const auto& [source, input] : inputs) {
    std::multiset<std::string> removed_ids;
    const auto change = outdated.find(source);
    if (change != outdated.end() && input.if_changed == IfChanged::kReplace) {
      const RecordingId id = change->second.recording;
      const bool is_reused = matches.try_emplace(source, id).second;
      store.SetSource(id, source, /*is_latest=*/is_reused);
      removed_ids = Remove(id, is_reused ? change->second.gone : store.Digests(id), store);
    }
    const bool is_new = !matches.contains(source);
    const RecordingId target = is_new ? store.AddRecording({source}) : matches[source];
    size_t upgraded =
        store.recordings().at(target).is_legacy ? Upgrade(target, input.batch, store) : 0;

    std::vector<Digest> digests;
    for (const auto& [digest, count] : input.batch.digests()) digests.push_back(digest);
    const std::set<Digest> earlier =
        InOtherRecordings(input.batch, by_source[source], target, store);
    const std::set<Digest> by_chance = chance_matches.Among(digests, target, is_new);
    const std::set<Digest> held =
        is_new ? std::set<Digest>() : HeldByShortId(input.batch, target, store);
    const bool is_other_image =
        is_new && digests.size() == 1 && single_files.IsOtherImage(source, digests[0], target);
    input.batch.ForEach([&](Entry& entry) {
      if (held.contains(entry.digest)) return CountObservation(/*is_new=*/false, totals, progress);
      entry.is_private = entry.is_private || is_other_image || earlier.contains(entry.digest) ||
                         (IsNumber(entry.observation.id) && by_chance.contains(entry.digest));
      const bool is_added = store.Put(target, entry);
      if (const auto corrected = removed_ids.find(entry.observation.id);
          is_added && corrected != removed_ids.end()) {
        removed_ids.erase(corrected);
        ++totals.replaced;
        return;
      }
      CountObservation(is_added && upgraded == 0, totals, progress);
      if (is_added && upgraded > 0) --upgraded;
    });
    totals.removed += removed_ids.size();
  }
}

void Merge(const Store& from, Store& store, WriteTotals& totals, const Progress& progress) {
  NameMap<Recordings> unmatched = BySource(store);
  const NameMap<Recordings> known = unmatched;
  ChanceMatches chance_matches(store);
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
    // Two machines have used one path. A later correction must replace neither recording.
    if (const Recordings* same_source = Find(known, theirs.source);
        same_source && is_new && theirs.is_latest) {
      for (const RecordingId id : *same_source)
        store.SetSource(id, theirs.source, /*is_latest=*/false);
      store.SetSource(target, theirs.source, /*is_latest=*/false);
    }
    const std::set<Digest> by_chance = chance_matches.Among(digests, target, is_new);
    for (const Digest& digest : digests) {
      Entry entry = from.Get(their_id, digest);
      entry.is_private =
          entry.is_private || (IsNumber(entry.observation.id) && by_chance.contains(digest));
      CountObservation(store.Put(target, entry), totals, progress);
    }
  }
}

}  // namespace placegraph
