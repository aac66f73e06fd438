#include "placegraph/read.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <unordered_set>

#include "graph/base/text.hpp"
#include "ingest/core/walk.hpp"
#include "ingest/formats/hydra_folder.hpp"
#include "ingest/formats/photographs.hpp"
#include "ingest/formats/readers.hpp"
#include "ingest/ros/bag.hpp"

namespace placegraph {

namespace {

namespace fs = std::filesystem;

struct FoundFile {
  fs::path path;
  bool was_empty;
};

bool IsEmptyFile(const fs::path& path) {
  std::error_code no_size;
  return path != "-" && fs::file_size(path, no_size) == 0;
}

// Whether standard output or standard error is written to this file.
bool IsOwnOutput(const fs::path& path) {
  struct stat input = {}, output = {};
  const int failed = path == "-" ? fstat(STDIN_FILENO, &input) : stat(path.c_str(), &input);
  if (failed != 0 || !S_ISREG(input.st_mode)) return false;
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (fstat(stream, &output) == 0 && output.st_dev == input.st_dev &&
        output.st_ino == input.st_ino) {
      return true;
    }
  }
  return false;
}

void ReadOneFile(const fs::path& path, bool in_folder, ReadContext& context) {
  ReadLog& log = context.log;
  context.file = {path, in_folder, context.file.wanted};
  context.scenes.BeginFile(path);
  log.SetLine(0);
  std::optional<Input> text;
  const bool is_photograph = context.options.see && IsPhotograph(path);
  if (!is_photograph && ((in_folder && !IsNamedAsBag(path)) || !IsBag(path)))
    text.emplace(path, context.options.encoding, context.options.before_wait);
  try {
    is_photograph ? ReadPhotograph(context)
    : text        ? ChooseReader(*text, context)(*text, context)
                  : ReadBag(context);
    if (!context.file.has_found) return log.SkipFile(path, "empty");
    ++log.summary().files;
  } catch (const NotAnnotations& other) {
    if (in_folder) return log.SkipFile(path, other.why());
    log.SetLine(0);
    log.SkipOrThrow("file");
  } catch (const Error&) {
    if (log.line() == 0 && text) log.SetLine(text->next_line());
    log.SkipOrThrow("file");
  }
}

}  // namespace

ReadSummary ReadObservations(const std::vector<fs::path>& paths, const ReadOptions& options,
                             const std::function<void(Record&)>& visit) {
  ReadContext context = {options, visit, {.wanted = FormatsNamed(options.format)}};
  std::unordered_set<std::string> seen, named;
  for (const fs::path& path : paths) named.insert(CanonicalPath(path));
  const std::unordered_set<std::string> tables = {CanonicalPath(options.labels),
                                                  CanonicalPath(options.scene_table)};
  const auto read = [&](const FoundFile& file) {
    const std::string identity = CanonicalPath(file.path);
    const bool in_folder = !named.contains(identity);
    if (in_folder && tables.contains(identity)) return;
    if (DescribesBag(file.path)) {
      if (in_folder) return;
      Fail(kBadInput, "{}: this describes a bag; name its folder", file.path.string());
    }
    if (in_folder && IsCopyOfBag(file.path))
      return context.log.SkipFile(file.path, "a copy of the bag beside it");
    if (in_folder && IsOtherHydraOutput(file.path))
      return context.log.SkipFile(file.path, "not the final scene graph of its Hydra run");
    if (in_folder && !MayHoldAnnotations(file.path) && !(options.see && IsPhotograph(file.path))) {
      return context.log.SkipFile(file.path, "not annotations");
    }
    if (IsOwnOutput(file.path)) {
      if (in_folder) return context.log.SkipFile(file.path, "this program's output");
      Fail(kBadOption, "{}: the output goes to this same file", file.path.string());
    }
    // As with `convert data | tee data/all.jsonl`.
    if (file.was_empty && !IsEmptyFile(file.path)) {
      return context.log.SkipFile(file.path, "begun while the others were read");
    }
    if (seen.insert(identity).second) return ReadOneFile(file.path, in_folder, context);
    context.log.SkipFile(file.path, "already read");
  };

  // All are listed before anything is printed, so that no output is among them.
  std::vector<std::vector<FoundFile>> files_of(paths.size());
  const fs::path* folder = nullptr;
  for (size_t i = 0; i < paths.size(); ++i) {
    const auto list = [&](const fs::path& file) {
      files_of[i].push_back({file, IsEmptyFile(file)});
    };
    if (std::error_code ignored; paths[i] != "-" && fs::is_directory(paths[i], ignored)) {
      WalkFolder(*(folder = &paths[i]), list);
    } else {
      list(paths[i]);
    }
  }
  for (std::vector<FoundFile>& files : files_of) {
    // Beside annotations, photographs are what those describe.
    const auto photographs = std::ranges::stable_partition(
        files, [&](const FoundFile& file) { return !options.see || !IsPhotograph(file.path); });
    const size_t before = context.log.summary().observations;
    std::for_each(files.begin(), photographs.begin(), read);
    const bool is_annotated = context.log.summary().observations > before;
    for (const FoundFile& file : photographs)
      is_annotated ? context.log.SkipFile(file.path, "not annotations") : read(file);
  }
  if (folder && context.log.summary().files == 0) {
    if (!context.bags.skip_reason.empty()) Fail(kBadInput, "{}", context.bags.skip_reason);
    Fail(kBadInput, "{}: no {}annotation files were found in the folder", folder->string(),
         options.format.empty() ? "" : options.format + ' ');
  }
  if (options.on_end) options.on_end(context.log.summary());
  return context.log.summary();
}

std::string ToText(const Skipped& skipped) {
  return fmt::format("Skipped {}: {} ({}{})", Plural(skipped.count, skipped.what), skipped.why,
                     skipped.count > 1 ? "first: " : "", skipped.example);
}

}  // namespace placegraph
