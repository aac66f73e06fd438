#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/counts.hpp"
#include "graph/store/folder.hpp"
#include "graph/store/transaction.hpp"
#include "placegraph/observation.hpp"

namespace placegraph {

inline constexpr std::string_view kAliasesSetting = "aliases";

// An observation, and the key under which it is stored.
struct StoredObservation {
  std::string source;
  // Which of the source's observations with this id it is, from 0. For those without an id, that
  // is their position.
  uint64_t position = 0;
  Observation observation;
};

// One write to a graph: its observations, their counts and its settings. Nothing on disk changes
// before Commit(). docs/architecture.md lists the keys.
class Store {
 public:
  enum class Outcome { kAdded, kReplaced, kAlreadyStored };

  Store(const std::filesystem::path& folder, bool may_create);

  Outcome Put(StoredObservation stored);

  // For an observation that was read from a store.
  bool WouldReplace(const StoredObservation& stored) const;

  void ForEach(const std::function<void(StoredObservation)>& visit) const;

  // Returns how many were removed.
  size_t RemoveIf(const std::function<bool(const StoredObservation&)>& matches);

  // Up to `most` observations, evenly from each scene. They are picked by a hash of their content,
  // so the order of ingests does not matter.
  std::vector<Observation> Sample(size_t most) const;

  const Counts& counts() const { return counts_; }

  // Empty if never set.
  std::string Setting(std::string_view name) const;
  void SetSetting(std::string_view name, std::string_view value);

  // Whether anything has changed, or the folder's pack is not the one last committed.
  bool NeedsCommit() const;

  // Lands the changes, and then publishes `pack`. The last thing to do with a store.
  void Commit(std::string_view pack);

 private:
  std::string Encode(const StoredObservation& stored) const;
  StoredObservation Decode(std::string_view bytes) const;
  void RecountForLexicon();
  void Remove(const std::string& record_key);

  GraphFolder folder_;
  Transaction transaction_;
  Counts counts_;
  bool changed_ = false;
};

}  // namespace placegraph
