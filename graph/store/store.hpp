#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graph/scenes/counts.hpp"
#include "graph/store/entry.hpp"
#include "graph/store/folder.hpp"
#include "graph/store/transaction.hpp"

namespace placegraph {

class ByteReader;

inline constexpr std::string_view kAliasesSetting = "aliases";

using RecordingId = uint64_t;

// What a source held at one time, and whatever was appended to that.
struct Recording {
  std::string source;         // A file's full path, or a name.
  bool is_latest = true;      // False once the source has a newer recording.
  bool is_legacy = false;     // Stored by version 1, so matched by LegacyDigest.
  Digest sample_digest = {};  // Of any one entry; finds it in a renamed file.
};

// One write to a graph: its observations, their counts and its settings. Nothing on disk changes
// before Commit(). README.md lists the keys.
class Store {
 public:
  Store(const std::filesystem::path& folder, bool may_create);

  const std::map<RecordingId, Recording>& recordings() const { return recordings_; }
  // One that is left empty is not kept.
  RecordingId AddRecording(const Recording& recording);
  void SetSource(RecordingId recording, const std::string& source, bool is_latest);

  // Clears `is_legacy`, once the recording has been re-read from its source.
  void Upgrade(RecordingId recording);

  // Whether a record of this digest is there for recordings to share.
  bool HasSharedRecord(const Digest& digest) const;

  // In order.
  std::vector<Digest> Digests(RecordingId recording) const;
  Entry Get(RecordingId recording, const Digest& digest) const;

  // These return whether the graph gained or lost an observation, which it does not if another
  // recording shares it. What is removed is wiped on Commit().
  bool Put(RecordingId recording, const Entry& entry);
  bool Remove(RecordingId recording, const Digest& digest);

  // Up to `max_size` observations, evenly from each scene. They are picked by a hash of their
  // content, so the order of ingests does not matter.
  std::vector<Observation> Sample(size_t max_size) const;

  const Counts& counts() const { return counts_; }

  // Empty if never set.
  std::string Setting(std::string_view name) const;
  void SetSetting(std::string_view name, std::string_view value);

  // Has Commit() wipe the settings' earlier values from the files too.
  void RequestWipe() { transaction_.RequestWipe(); }

  // Whether an earlier write was committed, but interrupted before it had published or wiped.
  bool was_unfinished() const { return was_unfinished_; }
  bool NeedsCommit() const { return changed_ || !touched_.empty() || was_unfinished_; }

  // Writes the changes, publishes `pack`, and wipes. The last thing to do with a store.
  void Commit(std::string_view pack);

 private:
  // An observation, and how many recordings hold it.
  struct Record {
    uint64_t references = 0;
    uint64_t position = 0;
    Observation observation;
  };

  std::string Encode(uint64_t references, uint64_t position, const Observation& observation) const;
  Record Decode(const std::optional<std::string_view>& bytes) const;
  Observation ReadObservation(ByteReader& in) const;
  void LoadRecordings();
  void SaveRecordings();
  void MigrateFromVersion1();
  void RecountForThesaurus();

  GraphFolder folder_;
  Transaction transaction_;
  Counts counts_;
  std::map<RecordingId, Recording> recordings_;
  std::set<RecordingId> touched_;
  bool changed_ = false;
  bool was_unfinished_ = false;
};

}  // namespace placegraph
