#include "placegraph/read.hpp"

#include <unordered_set>

#include "graph/text.hpp"
#include "ingest/sink.hpp"
#include "ingest/walk.hpp"

namespace placegraph {

namespace fs = std::filesystem;

ReadSummary ReadObservations(const std::vector<fs::path>& paths, const ReadOptions& options,
                             const std::function<void(Record&)>& visit) {
  Sink sink(options, visit);
  std::unordered_set<std::string> seen, named;
  for (const fs::path& path : paths) named.insert(Identity(path));
  const std::unordered_set<std::string> tables = {Identity(options.labels),
                                                  Identity(options.scene_table)};
  const auto read = [&](const fs::path& file) {
    const std::string identity = Identity(file);
    const bool in_folder = !named.contains(identity);
    if (in_folder && tables.contains(identity)) return;
    if (in_folder && !MayHoldAnnotations(file)) return sink.SkipFile(file, "not annotations");
    if (seen.insert(identity).second) return sink.ReadFile(file, in_folder);
    sink.SkipFile(file, "already read");
  };

  const fs::path* folder = nullptr;
  for (const fs::path& path : paths) {
    if (std::error_code ignored; path != "-" && fs::is_directory(path, ignored)) {
      WalkFolder(*(folder = &path), read);
    } else {
      read(path);
    }
  }
  if (folder && sink.summary().files == 0) {
    Fail(kBadInput, "{}: no {}annotation files were found in the folder", folder->string(),
         options.format.empty() ? "" : options.format + ' ');
  }
  if (options.on_end) options.on_end(sink.summary());
  return sink.summary();
}

std::string ToText(const Skipped& skipped) {
  return fmt::format("Skipped {}: {} ({}{})", Plural(skipped.count, skipped.what), skipped.why,
                     skipped.count > 1 ? "first: " : "", skipped.example);
}

}  // namespace placegraph
