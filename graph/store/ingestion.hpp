#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "graph/base/progress.hpp"
#include "graph/store/batch.hpp"
#include "graph/store/store.hpp"
#include "placegraph/if_changed.hpp"

// Adding observations to a store.
namespace placegraph {

// A write is held in memory until it is committed, at about 500 bytes an observation.
inline constexpr size_t kMaxObservationsPerWrite = 10'000'000;

struct SourceInput {
  Batch batch;
  IfChanged if_changed = IfChanged::kRefuse;
  // For a file: reads another file as this one was read. Returns nothing on failure, and an empty
  // batch for a missing file.
  std::function<std::optional<Batch>(const std::string& file)> read_file;
};
using SourceInputs = std::map<std::string, SourceInput>;  // By source.

struct WriteTotals {
  size_t added = 0;
  size_t replaced = 0;
  size_t removed = 0;
  size_t already_stored = 0;
};

// Takes all sources together, since a recording may have moved from one to another. Throws
// kBadInput for a source that has changed, unless its `if_changed` allows that.
void AddSources(const SourceInputs& inputs, Store& store, WriteTotals& totals,
                const Progress& progress);

// Never removes: parts made on different machines may share a path.
void Merge(const Store& from, Store& store, WriteTotals& totals, const Progress& progress);

}  // namespace placegraph
