#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/graph/commands.hpp"
#include "engine/cli/graph/explore_options.hpp"
#include "graph/base/text.hpp"

namespace placegraph::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

nlohmann::ordered_json Json(const std::vector<EdgeFigures>& edges) {
  auto objects = nlohmann::ordered_json::array();
  for (const EdgeFigures& edge : edges) {
    objects.push_back({{"object", edge.object},
                       {"presence", edge.presence},
                       {"elsewhere", edge.elsewhere},
                       {"images", edge.images},
                       {"instances", edge.instances},
                       {"share", edge.share}});
  }
  return objects;
}

nlohmann::ordered_json Json(const SceneDescription& about) {
  auto similar = nlohmann::ordered_json::array();
  for (const auto& other : about.similar) {
    similar.push_back(
        {{"scene", other.scene}, {"similarity", other.similarity}, {"shared", other.shared}});
  }
  return {{"scene", about.scene.name},      {"images", about.scene.images},
          {"objects", about.objects},       {"typical", Json(about.typical)},
          {"telling", Json(about.telling)}, {"similar", similar}};
}

// A table under its heading row, or nothing if that is its only row.
std::string Section(std::string_view alignment, const Rows& rows) {
  return rows.size() > 1 ? '\n' + Table(alignment, rows) : "";
}

std::string Plain(const SceneDescription& about) {
  Rows typical{{"Typical objects", "of images", "per image"}};
  for (const EdgeFigures& edge : about.typical) {
    typical.push_back(
        {"  " + edge.object, Percent(edge.presence), fmt::format("{:.2f}", edge.per_image)});
  }
  Rows telling{{"Telling objects", "of images", "elsewhere"}};
  for (const EdgeFigures& edge : about.telling) {
    telling.push_back({"  " + edge.object, Percent(edge.presence), Percent(edge.elsewhere)});
  }
  Rows similar{{"Similar scenes", "alike", "both have"}};
  for (const auto& other : about.similar) {
    similar.push_back({"  " + other.scene, Percent(other.similarity),
                       fmt::format("{}", fmt::join(other.shared, ", "))});
  }
  return fmt::format("{}: {}, {}\n", Printable(about.scene.name),
                     Plural(about.scene.images, "image"), Plural(about.objects, "object name")) +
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
    const SceneDescription about = Explorer(graph_).Describe(name_, TopLimit(top_));
    json_ ? PrintJsonLine(Json(about)) : Print(Plain(about));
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
