#include <fmt/format.h>

#include <algorithm>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/either/explore_options.hpp"
#include "engine/cli/graph/commands.hpp"
#include "graph/base/text.hpp"

namespace placegraph::cli {
namespace {

OrderedJson Json(const std::vector<EdgeFigures>& edges) {
  auto objects = OrderedJson::array();
  for (const EdgeFigures& edge : edges) {
    objects.push_back({{"object", edge.object},
                       {"presence", edge.presence},
                       {"elsewhere", edge.elsewhere},
                       {"images", edge.images},
                       {"instances", edge.instances},
                       {"share", edge.share},
                       {"stated", edge.stated}});
  }
  return objects;
}

OrderedJson Json(const SceneDescription& about) {
  auto similar = OrderedJson::array();
  for (const auto& other : about.similar) {
    similar.push_back(
        {{"scene", other.scene}, {"similarity", other.similarity}, {"shared", other.shared}});
  }
  return {{"scene", about.scene.name},
          {"images", about.scene.images},
          {"objects", about.objects},
          {"typical", Json(about.typical)},
          {"telling", Json(about.telling)},
          {"similar", similar},
          {"kind_of", TextOrNull(about.kind_of)}};
}

// A table under its heading row, or nothing if that is its only row.
std::string Section(std::string_view alignment, const Rows& rows) {
  return rows.size() > 1 ? '\n' + Table(alignment, rows) : "";
}

// A column of what is stated comes only if there is any.
std::string ObjectSection(std::string heading, const std::vector<EdgeFigures>& edges,
                          bool is_typical) {
  Rows rows{{std::move(heading), "of images", is_typical ? "per image" : "elsewhere"}};
  const bool has_stated = std::ranges::any_of(edges, [](auto& edge) { return edge.stated > 0; });
  if (has_stated) rows[0].emplace_back("stated");
  for (const EdgeFigures& edge : edges) {
    const bool is_counted = edge.images > 0;
    rows.push_back({"  " + edge.object, is_counted ? Percent(edge.presence) : "-",
                    !is_typical  ? Percent(edge.elsewhere)
                    : is_counted ? fmt::format("{:.2f}", edge.per_image)
                                 : "-"});
    if (has_stated) rows.back().push_back(edge.stated > 0 ? Percent(edge.stated) : "-");
  }
  return Section("lrrr", rows);
}

std::string Plain(const SceneDescription& about) {
  Rows similar{{"Similar scenes", "alike", "both have"}};
  for (const auto& other : about.similar) {
    similar.push_back({"  " + other.scene, Percent(other.similarity),
                       fmt::format("{}", fmt::join(other.shared, ", "))});
  }
  return fmt::format("{}{}: {}, {}\n", Printable(about.scene.name),
                     about.kind_of.empty() ? "" : ", a kind of " + Printable(about.kind_of),
                     Plural(about.scene.images, "image"), Plural(about.objects, "object name")) +
         ObjectSection("Typical objects", about.typical, true) +
         ObjectSection("Telling objects", about.telling, false) + Section("lrl", similar);
}

class DescribeCommand : public Command {
 public:
  Options Declare() override {
    return {Required({"SCENE", &name_, "The scene"}),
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
