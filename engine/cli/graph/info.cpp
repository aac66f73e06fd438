#include <fmt/core.h>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/either/explore_options.hpp"
#include "engine/cli/graph/commands.hpp"

namespace placegraph::cli {
namespace {

class InfoCommand : public Command {
 public:
  Options Declare() override {
    return {GraphOption(&graph_),
            {"--list",
             &list_,
             "List the scenes or the objects, with their images",
             "",
             {"scenes", "objects"}},
            JsonOption(&json_)};
  }

  int Run() override {
    const GraphInfo info = Explorer(graph_).Info();
    list_.empty() ? PrintTotals(info) : PrintList(list_ == "scenes" ? info.scenes : info.objects);
    return 0;
  }

 private:
  void PrintTotals(const GraphInfo& info) const {
    if (json_) {
      return PrintJsonLine({{"images", info.images},
                            {"scenes", info.scenes.size()},
                            {"objects", info.objects.size()},
                            {"edges", info.edges},
                            {"stated_edges", info.stated_edges},
                            {"format_version", info.format_version},
                            {"credit", info.credit}});
    }
    Print(fmt::format(
        "{}: {}, {}, {}, {}{}\n", graph_.empty() ? "The built-in graph" : Printable(graph_),
        Plural(info.images, "image"), Plural(info.scenes.size(), "scene"),
        Plural(info.objects.size(), "object"), Plural(info.edges, "edge"),
        info.stated_edges > 0 ? fmt::format(" counted and {} stated", info.stated_edges) : ""));
    for (const std::string_view line : Split(info.credit, '\n')) PrintLine(line);
  }

  void PrintList(const std::vector<NodeFigures>& nodes) const {
    Rows rows;
    for (const auto& [name, images] : nodes) {
      if (json_) PrintJsonLine({{"name", name}, {"images", images}});
      rows.push_back({std::to_string(images), name});
    }
    if (!json_) Print(Table("rl", rows));
  }

  std::string graph_;
  std::string list_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeInfo() { return std::make_unique<InfoCommand>(); }

}  // namespace placegraph::cli
