#include "placegraph/writer.hpp"

#include <array>
#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

#include "engine/open.hpp"
#include "engine/training.hpp"
#include "graph/bytes.hpp"
#include "graph/store/store.hpp"
#include "graph/suggest.hpp"
#include "graph/text.hpp"
#include "ingest/scenes.hpp"
#include "query/fit.hpp"
#include "query/priors.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> kSettings = {"base",   "aliases",    "priors",
                                                       "credit", "min_images", "effort"};
// A write is held in memory until it lands, at about 400 bytes an observation.
constexpr size_t kMaxObservationsPerWrite = 10'000'000;

std::string SourceOfFile(const fs::path& file) {
  return Printable(fs::weakly_canonical(fs::absolute(file)).string());
}

// Observations that come from no file, packed small until their content, which is their source,
// is all known.
class Spool {
 public:
  void Add(const Observation& observation) {
    bytes_.Text(observation.id);
    bytes_.Text(observation.scene);
    bytes_.Number(observation.objects.size());
    for (const Object& object : observation.objects) {
      bytes_.Text(object.name);
      bytes_.Number(object.count);
      bytes_.Fixed(object.score);
    }
  }

  std::string Source() const { return fmt::format("content:{:016x}", Hash64(bytes_.bytes())); }

  template <typename Visit>
  void ForEach(Visit visit) const {
    for (ByteReader in(bytes_.bytes()); !in.rest().empty();) {
      Observation observation = {std::string(in.Text()), std::string(in.Text())};
      observation.objects.resize(in.Length());
      for (Object& object : observation.objects) {
        object = {std::string(in.Text()), static_cast<uint32_t>(in.Number()), in.Fixed<float>()};
      }
      visit(std::move(observation));
    }
  }

 private:
  ByteWriter bytes_;
};

std::string BaseBytes(const std::string& base, const fs::path& graph) {
  if (base == "none") return {};
  std::error_code missing;
  if (base.empty() || fs::equivalent(base, graph, missing) ||
      fs::equivalent(base, graph / kPackFileName, missing)) {
    Fail(kBadOption, "the base must be builtin, none, or another graph");
  }
  std::string bytes = PackBytes(base == "builtin" ? "" : base);
  DecodePack(bytes, base);
  return bytes;
}

}  // namespace

struct GraphWriter::State {
  void Put(StoredObservation stored) {
    switch (store.Put(std::move(stored))) {
      case Store::Outcome::kAdded:
        ++summary.added;
        break;
      case Store::Outcome::kReplaced:
        ++summary.replaced;
        break;
      case Store::Outcome::kAlreadyStored:
        ++summary.already_stored;
        break;
    }
    if (summary.added + summary.replaced > kMaxObservationsPerWrite) {
      Fail(kBadInput, "one write adds at most {} observations; ingest in parts",
           kMaxObservationsPerWrite);
    }
    if (++seen % 1024 == 0 && progress) progress("reading", seen, 0);
  }

  // Counting the repeats of an id keeps them all, where the last would otherwise replace the
  // others.
  void Put(const std::string& source, Observation observation) {
    const uint64_t position = repeats[Hash64(source + '\0' + observation.id)]++;
    Put({source, position, std::move(observation)});
  }

  void Put(const Spool& spool) {
    const std::string source = spool.Source();
    spool.ForEach([&](Observation observation) { Put(source, std::move(observation)); });
  }

  TrainingOptions Training() const {
    TrainingOptions options = {.aliases = store.Setting("aliases"),
                               .priors = store.Setting("priors"),
                               .credit = store.Setting("credit"),
                               .progress = progress};
    if (const auto base = store.Setting("base"); !base.empty())
      options.base = DecodePack(base, "the graph's base");
    if (const auto least = store.Setting("min_images"); !least.empty())
      options.min_images = std::stoull(least);
    if (const auto effort = store.Setting("effort"); !effort.empty())
      options.effort = std::stod(effort) / 1000;
    return options;
  }

  fs::path folder;
  Store store;
  Progress progress;
  WriteSummary summary;
  std::unordered_map<uint64_t, uint32_t> repeats;
  uint64_t seen = 0;
  bool usable = true;
};

GraphWriter::GraphWriter(const fs::path& graph, Mode mode, Progress progress)
    : state_(new State{graph, Store(graph, mode == Mode::kCreateIfMissing), std::move(progress)}) {}

GraphWriter::~GraphWriter() = default;

// Each call gives the state back only if it ends well, so that half of a failed one is never
// committed.
GraphWriter::State& GraphWriter::Take() {
  if (!std::exchange(state_->usable, false)) Fail(kBadOption, "the writer has failed or committed");
  return *state_;
}

void GraphWriter::Configure(const GraphSettings& settings) {
  State& state = Take();
  if (settings.base) state.store.SetSetting("base", BaseBytes(*settings.base, state.folder));
  if (settings.aliases) state.store.SetSetting("aliases", ReadAliasFile(*settings.aliases));
  if (settings.priors) state.store.SetSetting("priors", ReadPriorsFile(*settings.priors));
  if (settings.credit) {
    if (!IsUtf8(*settings.credit)) Fail(kBadOption, "the credit is not UTF-8 text");
    state.store.SetSetting("credit", *settings.credit);
  }
  if (settings.min_images) {
    if (*settings.min_images < 1)
      Fail(kBadOption, "the fewest images of a scene must be 1 or more");
    state.store.SetSetting("min_images", std::to_string(*settings.min_images));
  }
  if (settings.effort) {
    if (!(*settings.effort >= 0.1 && *settings.effort <= 100))
      Fail(kBadOption, "the effort must be from 0.1 to 100");
    // In thousandths, since reading a decimal point back would depend on the host's locale.
    state.store.SetSetting("effort", std::to_string(std::lround(*settings.effort * 1000)));
  }
  state.usable = true;
}

void GraphWriter::AddFiles(const std::vector<fs::path>& paths, const ReadOptions& options,
                           const std::string& source) {
  State& state = Take();
  Spool piped;
  std::string file, file_source;
  ReadOptions labelled = options;
  labelled.require_scene = true;
  const ReadSummary read = ReadObservations(paths, labelled, [&](Record& record) {
    if (record.file != file) {
      file = record.file;
      file_source = fs::is_regular_file(file) && file != "-" ? SourceOfFile(file) : "";
    }
    if (!source.empty() || !file_source.empty()) {
      state.Put(source.empty() ? file_source : source, std::move(record.observation));
    } else {
      piped.Add(record.observation);
    }
  });
  state.Put(piped);
  state.summary.files += read.files;
  state.summary.skipped.insert(state.summary.skipped.end(), read.skipped.begin(),
                               read.skipped.end());
  state.usable = true;
}

void GraphWriter::Add(std::vector<Observation> observations, const std::string& source) {
  State& state = Take();
  Spool spool;
  for (Observation& observation : observations) {
    RequireScene(observation);
    source.empty() ? spool.Add(observation) : state.Put(source, std::move(observation));
  }
  state.Put(spool);
  state.usable = true;
}

void GraphWriter::Merge(const fs::path& other_graph) {
  State& state = Take();
  std::error_code missing;
  if (fs::equivalent(other_graph, state.folder, missing)) {
    Fail(kBadOption, "{}: a graph cannot be merged into itself", other_graph.string());
  }
  const Store other(other_graph, /*may_create=*/false);
  for (const std::string_view name : kSettings) {
    const std::string ours = state.store.Setting(name), theirs = other.Setting(name);
    const bool adds_up =
        (name == "aliases" || name == "credit") && ours.find(theirs) == std::string::npos;
    if (ours.empty() || adds_up)
      state.store.SetSetting(name, ours.empty() ? theirs : fmt::format("{}\n{}", ours, theirs));
  }
  other.ForEach([&](StoredObservation stored) {
    // Parts made on different machines may share a path, so a merge never replaces.
    while (state.store.WouldReplace(stored)) stored.source += " in " + SourceOfFile(other_graph);
    state.Put(std::move(stored));
  });
  state.usable = true;
}

void GraphWriter::Forget(const Selection& selection) {
  State& state = Take();
  if (selection.id.empty() && selection.scene.empty() && selection.source.empty()) {
    Fail(kBadOption, "say what to forget: an id, a scene or a source");
  }
  const std::string scene = SceneKey(selection.scene);
  if (!selection.scene.empty() && !state.store.counts().scenes().contains(scene)) {
    std::vector<std::string_view> names;
    for (const auto& [key, counted] : state.store.counts().scenes())
      names.emplace_back(counted.name);
    Fail(kNotFound, "the graph has no observations of \"{}\"{}", selection.scene,
         DidYouMean(Suggest(selection.scene, names)));
  }
  const std::string file = selection.source.empty() ? "" : SourceOfFile(selection.source);
  const std::string folder = file.ends_with('/') ? file : file + '/';
  std::set<std::string> sources;
  const size_t removed = state.store.RemoveIf([&](const StoredObservation& stored) {
    const bool matches = (selection.id.empty() || stored.observation.id == selection.id) &&
                         (selection.scene.empty() || SceneKey(stored.observation.scene) == scene) &&
                         (selection.source.empty() || stored.source == selection.source ||
                          stored.source == file || stored.source.starts_with(folder));
    if (matches && !selection.id.empty()) sources.insert(stored.source);
    return matches;
  });
  if (removed == 0) Fail(kNotFound, "no stored observation matches");
  if (sources.size() > 1) {
    Fail(kBadInput, "the id \"{}\" is in {} sources, such as {} and {}; name one as the source",
         selection.id, sources.size(), *sources.begin(), *sources.rbegin());
  }
  state.summary.forgotten += removed;
  state.usable = true;
}

WriteSummary GraphWriter::Commit() {
  State& state = Take();
  Store& store = state.store;
  state.repeats = {};
  const TrainingOptions training = state.Training();
  if (store.counts().scenes().empty() && !training.base && state.summary.forgotten == 0) {
    Fail(kBadInput, "no observations were found, so there is no graph to write");
  }
  Pack pack;
  if (store.NeedsCommit()) {
    pack = Train(store.counts(), store.Sample(kMaxExamples), training);
    if (pack.graph.scenes.empty() && !store.counts().scenes().empty() &&
        state.summary.forgotten == 0) {
      Fail(kBadInput, "no scene has the {} images that were asked for", training.min_images);
    }
    store.Commit(EncodePack(pack));
  } else {
    pack = OpenPack(state.folder);
  }
  state.summary.images = pack.graph.Images();
  state.summary.scenes = pack.graph.scenes.size();
  state.summary.objects = pack.graph.objects.size();
  return state.summary;
}

}  // namespace placegraph
