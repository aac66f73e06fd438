#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"
#include "engine/cli/explore_options.hpp"
#include "engine/cli/options.hpp"
#include "engine/cli/terminal.hpp"
#include "engine/open.hpp"
#include "graph/fail.hpp"
#include "graph/text.hpp"
#include "graph/vocabulary.hpp"

namespace placegraph::cli {
namespace {

class WhereCommand : public Command {
 public:
  Options Declare() override {
    return {{.name = "OBJECT", .target = &name_, .help = "What to look for", .required = true},
            {"--top", &top_, "The scenes to list (default 10; 0 for all)", "N"},
            GraphOption(&graph_),
            JsonOption(&json_)};
  }

  int Run() override {
    const size_t top = TopLimit(top_);
    const Pack pack = OpenPack(graph_);
    const Graph& graph = pack.graph;
    const ObjectId object = Find(Vocabulary(graph, pack.aliases));
    if (graph.objects[object].edges.empty()) {
      Fail(kNotFound,
           "no annotated image has {0}; `placegraph query {0} --top 10` lists where it is expected",
           graph.objects[object].name);
    }
    std::vector<Link> links = Where(graph, object);
    links.resize(std::min(top, links.size()));
    if (json_) {
      PrintJsonLine(Json(graph, graph.objects[object], links));
    } else {
      Print(Plain(graph, graph.objects[object], links));
    }
    return 0;
  }

 private:
  ObjectId Find(const Vocabulary& vocabulary) const {
    const ObjectId object = vocabulary.Object(name_);
    const auto match = vocabulary.FindObject(name_);
    if (match && match->kind != Vocabulary::Match::Kind::kSame) {
      PrintNote(fmt::format(R"(The graph has no "{}"; the nearest it has is "{}".)", name_,
                            vocabulary.graph().objects[object].name));
    }
    return object;
  }

  static nlohmann::ordered_json Json(const Graph& graph, const ObjectNode& object,
                                     const std::vector<Link>& links) {
    auto scenes = nlohmann::ordered_json::array();
    for (const Link& link : links) {
      scenes.push_back({{"scene", graph.scenes[link.scene].name},
                        {"chance", link.chance},
                        {"scene_images", graph.scenes[link.scene].images},
                        {"images", link.images},
                        {"instances", link.instances},
                        {"share", link.share}});
    }
    return {{"object", object.name}, {"scenes", scenes}};
  }

  static std::string Plain(const Graph& graph, const ObjectNode& object,
                           const std::vector<Link>& links) {
    std::vector<std::vector<std::string>> rows{
        {fmt::format("Look for {} in", object.name), "chance", "images with it"}};
    for (const Link& link : links) {
      const SceneNode& scene = graph.scenes[link.scene];
      rows.push_back({"  " + scene.name, Percent(link.chance),
                      fmt::format("{} of {}", link.images, scene.images)});
    }
    const size_t more = object.edges.size() - links.size();
    return Table("lrr", rows) +
           (more > 0 ? fmt::format("and {} (--top 0 lists all)\n", Plural(more, "more scene"))
                     : "");
  }

  std::string graph_;
  std::string name_;
  int top_ = 10;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeWhere() { return std::make_unique<WhereCommand>(); }

}  // namespace placegraph::cli
