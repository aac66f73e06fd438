#include <fmt/core.h>

#include <algorithm>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/either/commands.hpp"
#include "engine/cli/either/explore_options.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/suggest.hpp"
#include "placegraph/map.hpp"

namespace placegraph::cli {
namespace {

class WhereCommand : public Command {
 public:
  explicit WhereCommand(std::shared_ptr<MediaReader> media) : media_(std::move(media)) {}

  Options Declare() override {
    return Options{Required({"OBJECT", &name_, "What to look for"}),
                   {"--top", &top_, "The places to list (default 10; 0 for all)", "N"},
                   MapOption(&map_),
                   {"--from", &search_.from,
                    "With a map: order the rooms by chance for distance from this one", "ROOM"},
                   {"--searched", &search_.searched, "With a map: leave this room out", "ROOM"},
                   AvoidOption(&search_.avoid),
                   JsonOption(&json_)} +
           engine_.Declare() + reading_.Declare() + (media_ ? media_->Declare() : Options());
  }

  int Run() override {
    const size_t top = search_.top = TopLimit(top_);
    const EngineOptions options = WithMap(engine_.Get(), map_, reading_.Get());
    if (options.map) return SearchMap(Engine(options));
    if (!search_.from.empty() || !search_.searched.empty() || !search_.avoid.empty())
      Fail(kBadOption, "--from, --searched and --avoid need --map");
    Whereabouts found = Explorer(options.graph).Where(name_, options.scenes);
    if (found.is_stand_in) {
      PrintNote(fmt::format(R"(The graph has no "{}"; the nearest it has is "{}".)", name_,
                            found.object));
    }
    if (found.scenes.empty() && !options.scenes.empty())
      Fail(kNotFound, "none of those scenes is known to have {}", found.object);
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
  int SearchMap(const Engine& engine) const {
    const Search search = Navigator(engine, EmbedWith(media_)).Where(name_, search_);
    if (!search.is_known) {
      PrintNote(fmt::format(R"(Nothing is known of "{}"{}, so the fullest rooms come first.)",
                            name_, DidYouMean(engine.Suggest(name_))));
    }
    Rows rows{{fmt::format("Look for {} in", name_), "chance", "because"}};
    for (const Search::Place& place : search.rooms) {
      const std::string way = !place.is_reachable ? "; no way there"
                              : place.distance    ? fmt::format("; {:.0f} m away", *place.distance)
                                                  : "";
      rows.push_back({"  " + place.room, Percent(place.probability), place.reason + way});
    }
    Print(json_ ? ToJson(search) + '\n' : Table("lrl", rows));
    return 0;
  }

  static OrderedJson Json(const Whereabouts& found) {
    auto scenes = OrderedJson::array();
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
    Rows rows{{fmt::format("Look for {} in", found.object), "chance", "images with it"}};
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

  std::shared_ptr<MediaReader> media_;
  std::string name_, map_;
  SearchOptions search_;
  EngineArguments engine_;
  ReadArguments reading_;
  int top_ = 10;
  bool json_ = false;
};

}  // namespace

CommandEntry WhereEntry(const std::shared_ptr<MediaReader>& media) {
  return {"where", "List the scenes, or a map's rooms, in which to look for an object",
          "where towel", [media] { return std::make_unique<WhereCommand>(media); }};
}

}  // namespace placegraph::cli
