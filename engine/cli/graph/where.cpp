#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/graph/commands.hpp"
#include "engine/cli/graph/explore_options.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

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
    Whereabouts found = Explorer(graph_).Where(name_);
    if (found.is_stand_in) {
      PrintNote(fmt::format(R"(The graph has no "{}"; the nearest it has is "{}".)", name_,
                            found.object));
    }
    if (found.scenes.empty()) {
      Fail(kNotFound,
           "no annotated image has {0}; `placegraph query {0} --top 10` lists where it is expected",
           found.object);
    }
    const size_t more = found.scenes.size() - std::min(top, found.scenes.size());
    found.scenes.resize(found.scenes.size() - more);
    json_ ? PrintJsonLine(Json(found)) : Print(Plain(found, more));
    return 0;
  }

 private:
  static nlohmann::ordered_json Json(const Whereabouts& found) {
    auto scenes = nlohmann::ordered_json::array();
    for (const EdgeFigures& edge : found.scenes) {
      scenes.push_back({{"scene", edge.scene},
                        {"chance", edge.chance},
                        {"scene_images", edge.scene_images},
                        {"images", edge.images},
                        {"instances", edge.instances},
                        {"share", edge.share},
                        {"stated", edge.stated}});
    }
    return {{"object", found.object}, {"scenes", scenes}};
  }

  static std::string Plain(const Whereabouts& found, size_t more) {
    std::vector<std::vector<std::string>> rows{
        {fmt::format("Look for {} in", found.object), "chance", "images with it"}};
    const bool has_stated =
        std::ranges::any_of(found.scenes, [](auto& edge) { return edge.stated > 0; });
    if (has_stated) rows[0].emplace_back("stated");
    for (const EdgeFigures& edge : found.scenes) {
      rows.push_back(
          {"  " + edge.scene, Percent(edge.chance),
           edge.scene_images > 0 ? fmt::format("{} of {}", edge.images, edge.scene_images) : "-"});
      if (has_stated) rows.back().push_back(edge.stated > 0 ? Percent(edge.stated) : "-");
    }
    return Table("lrrr", rows) +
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
