#include <unistd.h>

#include <map>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/either/explore_options.hpp"
#include "engine/cli/graph/commands.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph::cli {
namespace {

constexpr size_t kMaxReadableEdges = 500;

class ExportCommand : public Command {
 public:
  Options Declare() override {
    return Options{Required({"--format",
                             &format_,
                             "What to write",
                             "FORMAT",
                             {"graphml", "neo4j", "dot", "csv", "pack"}}),
                   {"-o,--output", &output_,
                    "The file (default: standard output), or for neo4j the folder", "PATH"}} +
           part_.Declare() + Options{GraphOption(&graph_)};
  }

  int Run() override {
    if (output_ == "-") output_.clear();
    if (output_.empty() && format_ == "neo4j")
      Fail(kBadOption, "neo4j is four files: name their folder with -o");
    if (output_.empty() && format_ == "pack" && isatty(STDOUT_FILENO)) {
      Fail(kBadOption, "a pack is binary: name its file with -o");
    }
    using enum ExportFormat;
    const std::map<std::string, ExportFormat> formats = {
        {"graphml", kGraphMl}, {"neo4j", kNeo4j}, {"dot", kDot}, {"csv", kCsv}, {"pack", kPack}};
    const Exported exported = Explorer(graph_).Export(formats.at(format_), output_, part_.Get());
    Print(exported.bytes);
    if (!output_.empty()) {
      PrintNote(fmt::format("Wrote {}, {} and {} to {}", Plural(exported.scenes, "scene"),
                            Plural(exported.objects, "object"), Plural(exported.edges, "edge"),
                            output_));
    }
    if (format_ == "dot" && exported.edges > kMaxReadableEdges) {
      PrintNote(fmt::format(
          "{} edges are too many to draw well: narrow the graph with --scenes and --top",
          exported.edges));
    }
    return 0;
  }

 private:
  std::string graph_;
  PartOptions part_;
  std::string format_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> MakeExport() { return std::make_unique<ExportCommand>(); }

}  // namespace placegraph::cli
