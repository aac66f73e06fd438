#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "graph/base/progress.hpp"
#include "graph/store/batch.hpp"
#include "graph/store/store.hpp"
#include "placegraph/if_changed.hpp"

// How observations join a store's recordings.
namespace placegraph {

// A write is held in memory until it lands, at about 500 bytes an observation.
inline constexpr size_t kMaxObservationsPerWrite = 10'000'000;

struct Arrival {
  Batch batch;
  IfChanged if_changed = IfChanged::kRefuse;
  // For a file: reads another file as this one was read. It gives nothing if that cannot be done,
  // and an empty batch for one that is gone.
  std::function<std::optional<Batch>(const std::string& file)> read_alike;
};
using Arrivals = std::map<std::string, Arrival>;  // By source.

struct Intake {
  size_t added = 0;
  size_t replaced = 0;
  size_t removed = 0;
  size_t already_stored = 0;
};

// Takes all sources together, since a recording may have moved from one to another. Throws
// kBadInput for a source that has changed, unless it says what to do then.
void TakeIn(const Arrivals& arrivals, Store& store, Intake& intake, const Progress& progress);

// Never removes: parts made on different machines may share a path.
void Merge(const Store& from, Store& store, Intake& intake, const Progress& progress);

}  // namespace placegraph
