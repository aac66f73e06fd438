#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"
#include "engine/cli/explore_options.hpp"
#include "engine/cli/options.hpp"
#include "engine/cli/terminal.hpp"
#include "engine/open.hpp"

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
    const Pack pack = OpenPack(graph_);
    list_.empty() ? PrintTotals(pack) : PrintList(pack.graph);
    return 0;
  }

 private:
  void PrintTotals(const Pack& pack) const {
    const Graph& graph = pack.graph;
    if (json_) {
      const nlohmann::ordered_json json = {
          {"images", graph.Images()},        {"scenes", graph.scenes.size()},
          {"objects", graph.objects.size()}, {"edges", graph.Edges()},
          {"format_version", kPackVersion},  {"credit", pack.credit}};
      return PrintJsonLine(json);
    }
    Print(fmt::format("{}: {}, {}, {}, {}\n",
                      graph_.empty() ? "The built-in graph" : Printable(graph_),
                      Plural(graph.Images(), "image"), Plural(graph.scenes.size(), "scene"),
                      Plural(graph.objects.size(), "object"), Plural(graph.Edges(), "edge")));
    for (const std::string_view line : Split(pack.credit, '\n')) Print(Printable(line) + '\n');
  }

  void PrintList(const Graph& graph) const {
    std::vector<std::vector<std::string>> rows;
    const auto add = [&](const std::string& name, uint64_t images) {
      if (json_) return PrintJsonLine({{"name", name}, {"images", images}});
      rows.push_back({std::to_string(images), name});
    };
    if (list_ == "scenes") {
      for (const SceneNode& scene : graph.scenes) add(scene.name, scene.images);
    } else {
      for (const ObjectNode& object : graph.objects) add(object.name, object.Images());
    }
    Print(Table("rl", rows));
  }

  std::string graph_;
  std::string list_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeInfo() { return std::make_unique<InfoCommand>(); }

}  // namespace placegraph::cli
