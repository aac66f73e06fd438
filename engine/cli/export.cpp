#include "graph/export.hpp"

#include <unistd.h>

#include <filesystem>

#include "engine/cli/commands.hpp"
#include "engine/cli/explore_options.hpp"
#include "engine/cli/options.hpp"
#include "engine/cli/terminal.hpp"
#include "engine/open.hpp"
#include "graph/fail.hpp"
#include "graph/files.hpp"
#include "graph/text.hpp"

namespace placegraph::cli {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxReadableEdges = 500;

class ExportCommand : public Command {
 public:
  Options Declare() override {
    return Options{{"--format",
                    &format_,
                    "What to write",
                    "FORMAT",
                    {"graphml", "neo4j", "dot", "csv", "pack"},
                    true},
                   {"-o,--output", &output_,
                    "The file (default: standard output), or for neo4j the folder", "PATH"}} +
           part_.Declare() + Options{GraphOption(&graph_)};
  }

  int Run() override {
    if (output_ == "-") output_.clear();
    CheckOptions();
    const std::string bytes = PackBytes(graph_);
    const Pack pack = DecodePack(bytes, graph_.empty() ? "the built-in graph" : graph_);
    if (format_ == "pack") {
      Write(bytes, "the pack");
      return 0;
    }
    const Part part = part_.SelectFrom(pack);
    const std::string what =
        fmt::format("{}, {} and {}", Plural(part.scenes.size(), "scene"),
                    Plural(part.objects.size(), "object"), Plural(part.links.size(), "edge"));
    if (format_ == "neo4j") {
      std::error_code error;
      fs::create_directories(output_, error);
      if (error) Fail(kSystem, "{}: cannot make the folder: {}", output_, error.message());
      const std::vector<ExportedFile> files = ToNeo4j(pack.graph, part);
      for (const auto& [name, contents] : files) {
        CheckOutput(fs::path(output_) / name,
                    {"a Neo4j export", std::string_view(contents).substr(0, contents.find('\n'))});
      }
      for (const auto& [name, contents] : files) WriteFile(fs::path(output_) / name, contents);
      PrintNote(fmt::format("Wrote {} to {}", what, output_));
      return 0;
    }
    const auto to_text = format_ == "graphml" ? ToGraphMl : format_ == "dot" ? ToDot : ToCsv;
    Write(to_text(pack.graph, part), what);
    if (format_ == "dot" && part.links.size() > kMaxReadableEdges) {
      PrintNote(
          fmt::format("{} edges are too many to draw well: narrow the graph with --scenes "
                      "and --top",
                      part.links.size()));
    }
    return 0;
  }

 private:
  void CheckOptions() const {
    if (format_ == "pack" && part_.Narrows()) {
      Fail(kBadOption, "a pack is the whole graph, so it takes no --scenes or --top");
    }
    if (output_.empty()) {
      if (format_ == "neo4j") Fail(kBadOption, "neo4j is three files: name their folder with -o");
      if (format_ == "pack" && isatty(STDOUT_FILENO)) {
        Fail(kBadOption, "a pack is binary: name its file with -o");
      }
      return;
    }
    if (std::error_code absent; fs::equivalent(graph_, output_, absent)) {
      Fail(kBadOption, "{}: that is the graph being exported; name another file", output_);
    }
    if (format_ == "neo4j") return CheckNotInGraph(output_);
    CheckOutput(output_, format_ == "pack"      ? OutputKind{"a pack", kPackMagic}
                         : format_ == "graphml" ? kGraphMlExport
                         : format_ == "dot"     ? kDotExport
                                                : kCsvExport);
  }

  void Write(std::string_view bytes, std::string_view what) const {
    if (output_.empty()) return Print(bytes);
    WriteFile(output_, bytes);
    PrintNote(fmt::format("Wrote {} to {}", what, output_));
  }

  std::string graph_;
  PartOptions part_;
  std::string format_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> MakeExport() { return std::make_unique<ExportCommand>(); }

}  // namespace placegraph::cli
