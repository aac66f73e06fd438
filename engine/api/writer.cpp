#include "placegraph/writer.hpp"

#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "engine/api/open.hpp"
#include "graph/base/text.hpp"
#include "graph/names/alias_file.hpp"
#include "graph/names/suggest.hpp"
#include "graph/store/ingestion.hpp"
#include "ingest/core/given_scenes.hpp"
#include "ingest/table/stated_table.hpp"
#include "query/model/priors.hpp"
#include "query/train/fit.hpp"
#include "query/train/training.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> kSettings = {"base",   "aliases",    "priors",
                                                       "credit", "min_images", "effort"};
constexpr size_t kMaxBytesRead = size_t{4} << 30;

std::string SourceOfFile(const fs::path& file) {
  return Printable(fs::weakly_canonical(fs::absolute(file)).string());
}

bool IsFile(const fs::path& path) {
  std::error_code absent;
  return path != "-" && fs::is_regular_file(path, absent);
}

// Re-reads a file's old path, to tell whether it was renamed or copied.
auto MakeFileReader(ReadOptions options) {
  options.before_wait = {};
  options.on_bad_record = {};
  options.on_end = {};
  return [shared = std::make_shared<const ReadOptions>(std::move(options))](
             const std::string& file) -> std::optional<Batch> {
    Batch batch;
    try {
      if (IsFile(file)) {
        ReadObservations({file}, *shared, [&](Record& record) { batch.Add(record.observation); });
      }
    } catch (const Error&) {
      return std::nullopt;
    }
    return batch;
  };
}

Statements StatedIn(const Store& store) { return DecodeStatements(store.Setting("stated")); }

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

std::vector<std::pair<RecordingId, Digest>> Select(const Store& store,
                                                   const GraphWriter::Selection& selection) {
  const std::string scene = SceneKey(selection.scene.value_or(""));
  const std::string file = selection.source ? SourceOfFile(*selection.source) : "";
  const std::string folder = file.ends_with('/') ? file : file + '/';
  std::vector<std::pair<RecordingId, Digest>> matches;
  std::set<std::string> sources;
  for (const auto& [id, recording] : store.recordings()) {
    if (selection.source && recording.source != selection.source && recording.source != file &&
        !recording.source.starts_with(folder)) {
      continue;
    }
    for (const Digest& digest : store.Digests(id)) {
      const Observation stored = store.Get(id, digest).observation;
      if (selection.id && stored.id != selection.id) continue;
      if (selection.scene && SceneKey(stored.scene) != scene) continue;
      matches.emplace_back(id, digest);
      sources.insert(recording.source);
    }
  }
  const auto differs = [&](const auto& match) { return match.second != matches[0].second; };
  if (selection.id && sources.size() > 1 && std::ranges::any_of(matches, differs)) {
    Fail(kBadInput, "the id \"{}\" is in {} sources, such as {} and {}; name one as the source",
         *selection.id, sources.size(), *sources.begin(), *sources.rbegin());
  }
  return matches;
}

[[noreturn]] void FailToFind(const Store& store, const GraphWriter::Selection& selection) {
  if (selection.scene && !store.counts().scenes().contains(SceneKey(*selection.scene))) {
    std::vector<std::string_view> names;
    for (const auto& [key, counted] : store.counts().scenes()) names.emplace_back(counted.name);
    Fail(kNotFound, "the graph has no observations of \"{}\"{}", *selection.scene,
         DidYouMean(Suggest(*selection.scene, names)));
  }
  Fail(kNotFound, "no stored observation matches");
}

}  // namespace

struct GraphWriter::State {
  void Buffer(Batch& batch, const Observation& observation) {
    if (observation.objects.empty() && observation.views.empty() && !observation.looks.empty()) {
      if (only_looks.count++ == 0)
        only_looks.example = observation.id.empty() ? observation.scene : observation.id;
    }
    const size_t before = batch.bytes();
    batch.Add(observation);
    bytes_read += batch.bytes() - before;
    if (bytes_read > kMaxBytesRead) {
      Fail(kBadInput, "one write reads at most {} GiB of observations; ingest in parts",
           kMaxBytesRead >> 30);
    }
    if (++seen % 1024 == 0 && progress) progress("reading", seen, 0);
  }

  SourceInput& InputFor(const std::string& source, IfChanged if_changed) {
    SourceInput& input = inputs[source];
    input.if_changed = if_changed;
    return input;
  }

  void BufferUnnamed(Batch batch, IfChanged if_changed) {
    if (batch.empty()) return;
    if (if_changed == IfChanged::kReplace) {
      Fail(kBadOption, "observations that come from no file replace nothing without a source");
    }
    const std::string source = batch.NameByContent();
    inputs[source] = {std::move(batch)};
  }

  void StoreInputs() {
    if (!inputs.empty()) AddSources(std::exchange(inputs, {}), store, totals, progress);
  }

  TrainingOptions Training() const {
    TrainingOptions options = {.stated = StatedIn(store),
                               .aliases = store.Setting("aliases"),
                               .priors = store.Setting("priors"),
                               .credit = store.Setting("credit"),
                               .progress = progress};
    if (const auto base = store.Setting("base"); !base.empty())
      options.base = DecodePack(base, "the graph's base");
    if (const auto min_images = store.Setting("min_images"); !min_images.empty())
      options.min_images = std::stoull(min_images);
    if (const auto effort = store.Setting("effort"); !effort.empty())
      options.effort = std::stod(effort) / 1000;
    return options;
  }

  fs::path folder;
  Store store;
  Progress progress;
  WriteSummary summary;
  SourceInputs inputs;
  std::set<std::pair<std::string, std::string>> files_read;  // Each with its source.
  Skipped only_looks = {
      .what = "look",
      .why = "a graph learns nothing from looks; ingest the photographs themselves"};
  WriteTotals totals;
  NewPriors new_priors;
  bool may_end_empty = false;
  size_t bytes_read = 0;
  uint64_t seen = 0;
  bool usable = true;
};

GraphWriter::GraphWriter(const fs::path& graph, Mode mode, Progress progress)
    : state_(new State{graph, Store(graph, mode == Mode::kCreateIfMissing), std::move(progress)}) {}

GraphWriter::~GraphWriter() = default;

// Each call marks the state usable again only on success, so a failed call is never committed.
GraphWriter::State& GraphWriter::Take() {
  if (!std::exchange(state_->usable, false)) Fail(kBadOption, "the writer has failed or committed");
  return *state_;
}

void GraphWriter::Configure(const GraphSettings& settings) {
  State& state = Take();
  if (settings.base) state.store.SetSetting("base", BaseBytes(*settings.base, state.folder));
  if (!settings.aliases.empty()) {
    const auto none = std::find(settings.aliases.rbegin(), settings.aliases.rend(), "none");
    const std::string kept = none == settings.aliases.rend() ? state.store.Setting("aliases") : "";
    state.store.SetSetting("aliases", ReadAliasFiles({none.base(), settings.aliases.end()}, kept));
  }
  if (settings.priors == "none") {
    state.store.SetSetting("priors", "");
  } else if (settings.priors) {
    state.new_priors = {*settings.priors, ReadPriorsFile(*settings.priors)};
    state.store.SetSetting("priors",
                           OverridePriors(state.store.Setting("priors"), state.new_priors.table));
  }
  if (!settings.stated.empty()) {
    Statements stated = StatedIn(state.store);
    for (const fs::path& table : settings.stated) {
      stated = table == "none"
                   ? Statements()
                   : Overriding(std::move(stated), ReadStatedTable(table, settings.encoding));
      state.may_end_empty |= table == "none" && !state.store.Setting("stated").empty();
    }
    state.store.SetSetting("stated", EncodeStatements(stated));
  }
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
                           const std::string& source, IfChanged if_changed) {
  State& state = Take();
  ReadOptions labelled = options;
  labelled.require_scene = true;
  const auto read_file = MakeFileReader(labelled);
  // A source that has been emptied has changed too.
  for (const fs::path& path : paths) {
    if (!source.empty() || IsFile(path)) {
      state.InputFor(source.empty() ? SourceOfFile(path) : source, if_changed);
    }
  }

  Batch unnamed;
  Batch* batch = nullptr;
  const auto begin_file = [&](const std::string& file) -> Batch* {
    if (!IsFile(file)) return source.empty() ? &unnamed : &state.InputFor(source, if_changed).batch;
    const std::string path = SourceOfFile(file);
    if (!state.files_read.emplace(path, source).second) return nullptr;
    SourceInput& input = state.InputFor(source.empty() ? path : source, if_changed);
    if (source.empty()) input.read_file = read_file;
    input.batch.BeginFile();
    return &input.batch;
  };
  std::string file;
  const ReadSummary read = ReadObservations(paths, labelled, [&](Record& record) {
    if (record.file != file) batch = begin_file(file = record.file);
    if (batch) state.Buffer(*batch, record.observation);
  });
  state.BufferUnnamed(std::move(unnamed), if_changed);
  state.summary.files += read.files;
  state.summary.skipped.insert(state.summary.skipped.end(), read.skipped.begin(),
                               read.skipped.end());
  state.usable = true;
}

void GraphWriter::Add(const std::vector<Observation>& observations, const std::string& source,
                      IfChanged if_changed) {
  State& state = Take();
  Batch unnamed;
  Batch& batch = source.empty() ? unnamed : state.InputFor(source, if_changed).batch;
  for (const Observation& observation : observations) {
    RequireScene(observation);
    state.Buffer(batch, observation);
  }
  state.BufferUnnamed(std::move(unnamed), if_changed);
  state.usable = true;
}

void GraphWriter::Merge(const fs::path& other_graph) {
  State& state = Take();
  std::error_code missing;
  if (fs::equivalent(other_graph, state.folder, missing)) {
    Fail(kBadOption, "{}: a graph cannot be merged into itself", other_graph.string());
  }
  state.StoreInputs();
  const Store other(other_graph, /*may_create=*/false);
  for (const std::string_view name : kSettings) {
    const std::string ours = state.store.Setting(name), theirs = other.Setting(name);
    const bool is_appended =
        (name == "aliases" || name == "credit") && ours.find(theirs) == std::string::npos;
    if (ours.empty() || is_appended)
      state.store.SetSetting(name, ours.empty() ? theirs : fmt::format("{}\n{}", ours, theirs));
  }
  state.store.SetSetting("stated",
                         EncodeStatements(Joined(StatedIn(state.store), StatedIn(other))));
  placegraph::Merge(other, state.store, state.totals, state.progress);
  state.usable = true;
}

void GraphWriter::Forget(const Selection& selection) {
  State& state = Take();
  const auto& [id, scene, source] = selection;
  if (!id && !scene && !source) Fail(kBadOption, "say what to forget: an id, a scene or a source");
  if (id == "" || scene == "" || source == "") {
    Fail(kBadOption, "an empty id, scene or source names nothing to forget");
  }
  state.StoreInputs();
  Store& store = state.store;
  const std::vector<std::pair<RecordingId, Digest>> matches = Select(store, selection);
  Statements stated = StatedIn(store);
  const size_t unstated = std::erase_if(stated, [&](const Statement& statement) {
    return !selection.id && !selection.source &&
           SceneKey(statement.scene) == SceneKey(*selection.scene);
  });
  store.SetSetting("stated", EncodeStatements(stated));
  if (unstated > 0) store.RequestWipe();
  state.summary.unstated += unstated;
  if (matches.empty() && unstated == 0 && !store.was_unfinished()) FailToFind(store, selection);
  std::set<Digest> kept;
  for (const auto& [recording, digest] : matches) {
    if (store.Remove(recording, digest)) {
      ++state.totals.removed;
      kept.erase(digest);
    } else {
      kept.insert(digest);
    }
  }
  state.summary.kept += kept.size();
  state.may_end_empty = true;
  state.usable = true;
}

WriteSummary GraphWriter::Commit() {
  State& state = Take();
  Store& store = state.store;
  state.StoreInputs();
  const bool may_end_empty = state.may_end_empty || state.totals.removed > 0;
  TrainingOptions training = state.Training();
  training.new_priors = state.new_priors;
  if (store.counts().scenes().empty() && !training.base && training.stated.empty() &&
      !may_end_empty) {
    Fail(kBadInput, "no observations were found, so there is no graph to write");
  }
  Pack pack;
  if (store.NeedsCommit()) {
    pack = Train(store.counts(), store.Sample(kMaxExamples), training);
    if (pack.graph.scenes.empty() && !store.counts().scenes().empty() && !may_end_empty) {
      Fail(kBadInput, "no scene has the {} images that were asked for", training.min_images);
    }
    store.Commit(EncodePack(pack));
  } else {
    pack = OpenPack(state.folder);
  }
  if (state.only_looks.count > 0) state.summary.skipped.push_back(state.only_looks);
  state.summary.added = state.totals.added;
  state.summary.replaced = state.totals.replaced;
  state.summary.already_stored = state.totals.already_stored;
  state.summary.forgotten = state.totals.removed;
  state.summary.images = pack.graph.Images();
  state.summary.scenes = pack.graph.scenes.size();
  state.summary.objects = pack.graph.objects.size();
  for (const SceneNode& scene : pack.graph.scenes) {
    if (!scene.kind_of.empty()) state.summary.kinds.emplace_back(scene.name, scene.kind_of);
  }
  return state.summary;
}

}  // namespace placegraph
