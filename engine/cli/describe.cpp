#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"
#include "engine/cli/explore_options.hpp"
#include "engine/cli/options.hpp"
#include "engine/cli/terminal.hpp"
#include "engine/open.hpp"
#include "graph/text.hpp"
#include "graph/vocabulary.hpp"

namespace placegraph::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::vector<std::string> SharedNames(const Graph& graph, const SimilarScene& similar) {
  std::vector<std::string> names;
  names.reserve(similar.shared.size());
  for (const ObjectId object : similar.shared) names.push_back(graph.objects[object].name);
  return names;
}

nlohmann::ordered_json Json(const Graph& graph, const std::vector<Link>& links) {
  auto objects = nlohmann::ordered_json::array();
  for (const Link& link : links) {
    objects.push_back({{"object", graph.objects[link.object].name},
                       {"presence", graph.Presence(link)},
                       {"elsewhere", link.elsewhere},
                       {"images", link.images},
                       {"instances", link.instances},
                       {"share", link.share}});
  }
  return objects;
}

nlohmann::ordered_json Json(const Graph& graph, const SceneNode& scene, const Description& about) {
  auto similar = nlohmann::ordered_json::array();
  for (const SimilarScene& other : about.similar) {
    similar.push_back({{"scene", graph.scenes[other.scene].name},
                       {"similarity", other.similarity},
                       {"shared", SharedNames(graph, other)}});
  }
  return {{"scene", scene.name},
          {"images", scene.images},
          {"objects", about.objects},
          {"typical", Json(graph, about.typical)},
          {"telling", Json(graph, about.telling)},
          {"similar", similar}};
}

// A table under its heading row, or nothing if that is its only row.
std::string Section(std::string_view alignment, const Rows& rows) {
  return rows.size() > 1 ? '\n' + Table(alignment, rows) : "";
}

std::string Plain(const Graph& graph, const SceneNode& scene, const Description& about) {
  Rows typical{{"Typical objects", "of images", "per image"}};
  for (const Link& link : about.typical) {
    typical.push_back({"  " + graph.objects[link.object].name, Percent(graph.Presence(link)),
                       fmt::format("{:.2f}", graph.PerImage(link))});
  }
  Rows telling{{"Telling objects", "of images", "elsewhere"}};
  for (const Link& link : about.telling) {
    telling.push_back({"  " + graph.objects[link.object].name, Percent(graph.Presence(link)),
                       Percent(link.elsewhere)});
  }
  Rows similar{{"Similar scenes", "alike", "both have"}};
  for (const SimilarScene& other : about.similar) {
    similar.push_back({"  " + graph.scenes[other.scene].name, Percent(other.similarity),
                       fmt::format("{}", fmt::join(SharedNames(graph, other), ", "))});
  }
  return fmt::format("{}: {}, {}\n", Printable(scene.name), Plural(scene.images, "image"),
                     Plural(about.objects, "object name")) +
         Section("lrr", typical) + Section("lrr", telling) + Section("lrl", similar);
}

class DescribeCommand : public Command {
 public:
  Options Declare() override {
    return {{.name = "SCENE", .target = &name_, .help = "The scene", .required = true},
            {"--top", &top_, "The length of each list (default 8; 0 for all)", "N"},
            GraphOption(&graph_),
            JsonOption(&json_)};
  }

  int Run() override {
    const size_t top = TopLimit(top_);
    const Pack pack = OpenPack(graph_);
    const Graph& graph = pack.graph;
    const SceneId scene = Vocabulary(graph, pack.aliases).Scene(name_);
    const Description about = Describe(graph, scene, top);
    if (json_) {
      PrintJsonLine(Json(graph, graph.scenes[scene], about));
    } else {
      Print(Plain(graph, graph.scenes[scene], about));
    }
    return 0;
  }

 private:
  std::string graph_;
  std::string name_;
  int top_ = 8;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeDescribe() { return std::make_unique<DescribeCommand>(); }

}  // namespace placegraph::cli
