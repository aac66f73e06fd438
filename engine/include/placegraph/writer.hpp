#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "placegraph/error.hpp"
#include "placegraph/if_changed.hpp"
#include "placegraph/path_list.hpp"
#include "placegraph/read.hpp"

namespace placegraph {

// The graph remembers each of these settings until it is given again.
struct GraphSettings {
  std::optional<std::string> base;  // To adapt: "builtin", a graph, a pack or "none".
  PathList aliases;  // Your own names. They add to the graph's; "none" drops all before it.
  std::optional<std::filesystem::path> priors;  // A file of how likely places are.
  std::optional<std::string> credit;            // Whose data this is; `info` shows it.
  std::optional<int> min_images;                // Scenes with fewer stay out of the pack.
  std::optional<double> effort;                 // How long to fit for; 1 is the default.
  // Tables of what is found in each kind of place. What one says of a place replaces what earlier
  // ones said of it, and "none" drops all before it.
  PathList stated;
  std::string encoding;  // Of those tables, as in ReadOptions.
};

struct WriteSummary {
  size_t added = 0;
  size_t replaced = 0;        // Corrected, under IfChanged::kReplace.
  size_t already_stored = 0;  // Skipped.
  size_t forgotten = 0;       // By Forget(), or as lines that a correction left out.
  size_t kept = 0;            // Removed from one source, but held by another.
  size_t files = 0;
  std::vector<Skipped> skipped;  // While reading the files.
  // The graph as it now is.
  uint64_t images = 0;
  size_t scenes = 0;
  size_t objects = 0;
  size_t unstated = 0;                                     // Statements that Forget() removed.
  std::vector<std::pair<std::string, std::string>> kinds;  // Scenes, and those they are kinds of.
};

// One change to a graph's folder, which Commit() applies whole or not at all. It holds the graph's
// write lock while it lives; engines can be opened meanwhile, and see the graph as it was. For one
// thread. Every call throws placegraph::Error, and after that the writer can only be destroyed.
// Link placegraph::writer.
class GraphWriter {
 public:
  enum class Mode { kCreateIfMissing, kMustExist };
  using Progress = std::function<void(std::string_view stage, uint64_t done, uint64_t total)>;

  // Throws kBusy if another writer has the graph.
  explicit GraphWriter(const std::filesystem::path& graph, Mode mode = Mode::kCreateIfMissing,
                       Progress progress = {});
  ~GraphWriter();

  void Configure(const GraphSettings& settings);

  // The source is each file's full path, unless `source` names one for all. Observations that come
  // from no file and have no source are known by all their content. A source that was only appended
  // to, or renamed, adds just what is new. Commit() throws kBadInput for one that has changed in
  // any other way, unless `if_changed` says what to do. The order of the calls does not matter.
  void AddFiles(const std::vector<std::filesystem::path>& paths, const ReadOptions& options = {},
                const std::string& source = {}, IfChanged if_changed = IfChanged::kRefuse);
  void Add(const std::vector<Observation>& observations, const std::string& source = {},
           IfChanged if_changed = IfChanged::kRefuse);

  // Adds all of another graph's observations, under their own sources. Settings that this graph
  // lacks come along.
  void Merge(const std::filesystem::path& other_graph);

  // Removes the observations that match all the fields that are given, and Commit() wipes them from
  // the files or throws. Throws kBadOption for a field that is given but empty, kNotFound if
  // nothing matches and no earlier write is left to finish, and kBadInput if an id alone names
  // different observations of several sources. A scene alone also removes what tables said of it.
  struct Selection {
    std::optional<std::string> id;
    std::optional<std::string> scene;
    std::optional<std::string> source;
  };
  void Forget(const Selection& selection);

  // Refits the model and stores everything. The last call on a writer.
  WriteSummary Commit();

 private:
  struct State;
  State& Take();

  std::unique_ptr<State> state_;
};

}  // namespace placegraph
