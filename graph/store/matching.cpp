#include "graph/store/matching.hpp"

#include <algorithm>

#include "graph/base/files.hpp"

namespace placegraph {
namespace {

// A recording's content, to look for in batches.
class RecordingDigests {
 public:
  RecordingDigests(const Store& store, RecordingId id)
      : digests_(store.Digests(id)), is_legacy_(store.recordings().at(id).is_legacy) {
    if (!is_legacy_) return;
    std::vector<Observation> observations;
    observations.reserve(digests_.size());
    for (const Digest& digest : digests_) observations.push_back(store.Get(id, digest).observation);
    with_ids_ = std::ranges::none_of(observations, &std::string::empty, &Observation::id);
    std::ranges::transform(observations, digests_.begin(),
                           [&](const Observation& one) { return LegacyDigest(one, with_ids_); });
    std::ranges::sort(digests_);
  }

  size_t size() const { return digests_.size(); }

  bool IsIn(const Batch& batch) const {
    if (is_legacy_) return std::ranges::includes(batch.LegacyDigests(with_ids_), digests_);
    return std::ranges::all_of(digests_, [&](const Digest& digest) { return batch.Has(digest); });
  }

 private:
  std::vector<Digest> digests_;
  bool is_legacy_;
  bool with_ids_ = true;
};

class Matcher {
 public:
  Matcher(const SourceInputs& inputs, const Store& store) : inputs_(inputs), store_(store) {}

  std::map<std::string, RecordingId> Match() {
    NameMap<Recordings> by_source = BySource(store_);
    for (const auto& [source, input] : inputs_) Choose(source, input, by_source[source]);
    for (const auto& [id, recording] : store_.recordings()) {
      if (taken_.contains(id) || !recording.source.starts_with('/')) continue;
      by_sample_digest_.emplace(recording.sample_digest, id);
      has_legacy_ = has_legacy_ || recording.is_legacy;
    }
    for (const auto& [source, input] : inputs_) {
      if (input.read_file && !matches_.contains(source))
        Choose(source, input, MovedRecordings(input));
    }
    return matches_;
  }

 private:
  void Choose(const std::string& source, const SourceInput& input, const Recordings& candidates) {
    size_t longest = 0;
    for (const RecordingId id : candidates) {
      const RecordingDigests contents(store_, id);
      if (contents.size() < std::max<size_t>(longest, 1) || !contents.IsIn(input.batch)) continue;
      longest = contents.size();
      matches_[source] = id;
    }
    if (longest > 0) taken_.insert(matches_[source]);
  }

  std::set<Digest> SampleDigestsIn(const Batch& batch) const {
    std::set<Digest> found;
    const auto look_up = [&](const Digest& digest) {
      if (by_sample_digest_.contains(digest)) found.insert(digest);
    };
    for (const auto& [digest, count] : batch.digests()) look_up(digest);
    if (has_legacy_) {
      for (const bool with_ids : {true, false})
        std::ranges::for_each(batch.LegacyDigests(with_ids), look_up);
    }
    return found;
  }

  // The recordings of other files that are now in this one, and no longer in theirs.
  Recordings MovedRecordings(const SourceInput& input) {
    Recordings moved;
    for (const Digest& sample_digest : SampleDigestsIn(input.batch)) {
      for (auto [next, end] = by_sample_digest_.equal_range(sample_digest); next != end;) {
        const RecordingId id = next->second;
        const RecordingDigests contents(store_, id);
        if (!taken_.contains(id) && !contents.IsIn(input.batch)) {
          ++next;
        } else if (taken_.contains(id) || IsStillThere(id, contents, input)) {
          next = by_sample_digest_.erase(next);
        } else {
          moved.push_back(id);
          if (contents.size() == input.batch.digests().size()) return moved;
          ++next;
        }
      }
    }
    return moved;
  }

  bool IsStillThere(RecordingId id, const RecordingDigests& contents,
                    const SourceInput& input) const {
    const Recording& recording = store_.recordings().at(id);
    if (!recording.is_latest) return false;
    if (const auto named = inputs_.find(recording.source); named != inputs_.end()) {
      return contents.IsIn(named->second.batch);
    }
    const std::optional<Batch> now = input.read_file(recording.source);
    return !now || contents.IsIn(*now);
  }

  const SourceInputs& inputs_;
  const Store& store_;
  std::map<std::string, RecordingId> matches_;
  std::set<RecordingId> taken_;
  std::multimap<Digest, RecordingId> by_sample_digest_;
  bool has_legacy_ = false;
};

// They are the same however a copy was saved. Nothing if the source is no file any more.
std::optional<std::string> DigitsIn(const std::filesystem::path& source) try {
  if (std::error_code absent;
      !source.is_absolute() || !std::filesystem::is_regular_file(source, absent))
    return std::nullopt;
  std::string text = ReadFile(source);
  std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
  return text;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

std::set<Digest> HeldByShortId(const Batch& batch, RecordingId recording, const Store& store) {
  std::set<Digest> held;
  for (const Digest& stored : store.Digests(recording)) {
    if (!batch.digests().contains(stored) && batch.Has(stored))
      held.insert(batch.ByShortId().at(stored));
  }
  return held;
}

SingleRecordFiles::SingleRecordFiles(const Store& store) : store_(store) {
  for (const auto& [id, recording] : store.recordings())
    by_digest_.emplace(recording.sample_digest, id);
}

bool SingleRecordFiles::IsOtherImage(const std::string& source, const Digest& digest,
                                     RecordingId recording) {
  // With more cameras than this, the first few decide.
  constexpr int kMaxCompared = 32;
  bool differs = false, is_copy = false;
  int compared = 0;
  for (auto [next, end] = by_digest_.equal_range(digest);
       next != end && !is_copy && compared++ < kMaxCompared; ++next) {
    const auto holder = store_.recordings().find(next->second);
    if (holder == store_.recordings().end() || holder->first == recording) continue;
    const std::filesystem::path other = holder->second.source;
    if (other.extension() != std::filesystem::path(source).extension() ||
        store_.Digests(holder->first).size() != 1)
      continue;
    const std::optional<std::string> ours = DigitsIn(source), theirs = DigitsIn(other);
    is_copy = ours && ours == theirs;
    differs = differs || (ours && theirs);
  }
  by_digest_.emplace(digest, recording);
  return differs && !is_copy;
}

NameMap<Recordings> BySource(const Store& store) {
  NameMap<Recordings> by_source;
  for (const auto& [id, recording] : store.recordings()) by_source[recording.source].push_back(id);
  return by_source;
}

std::map<std::string, RecordingId> MatchRecordings(const SourceInputs& inputs, const Store& store) {
  return Matcher(inputs, store).Match();
}

ChanceMatches::ChanceMatches(const Store& store) : store_(store) {
  for (const auto& [id, recording] : store.recordings())
    recording.is_legacy ? Watch(id) : void(watched_.emplace(recording.sample_digest, id));
}

void ChanceMatches::Watch(RecordingId recording) {
  const std::vector<Digest> digests = store_.Digests(recording);
  if (!digests.empty()) watched_.emplace(digests.front(), recording);
}

std::set<Digest> ChanceMatches::Among(std::span<const Digest> digests, RecordingId target,
                                      bool is_new) {
  if (last_target_) Watch(*last_target_);
  last_target_ = target;
  std::set<Digest> common;
  if (store_.recordings().size() == 1) return common;
  const std::vector<Digest> stored = is_new ? std::vector<Digest>() : store_.Digests(target);
  for (const Digest& digest : digests) {
    if (!std::ranges::binary_search(stored, digest) && store_.HasSharedRecord(digest))
      common.insert(digest);
  }
  if (common.size() == digests.size()) return {};
  const auto is_here = [&](const Digest& one) { return std::ranges::binary_search(digests, one); };
  for (const Digest& digest : digests) {
    auto next = watched_.lower_bound(digest);
    while (!common.empty() && next != watched_.end() && next->first == digest) {
      const RecordingId id = next->second;
      const std::vector<Digest> theirs = id == target ? std::vector<Digest>() : store_.Digests(id);
      if (const auto lacking = std::ranges::find_if_not(theirs, is_here); lacking != theirs.end()) {
        // So a record that many files have does not bring this recording up for each of them.
        watched_.emplace(*lacking, id);
        next = watched_.erase(next);
      } else {
        for (const Digest& copied : theirs) common.erase(copied);
        ++next;
      }
    }
  }
  return common;
}

}  // namespace placegraph
