#include <algorithm>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/map/commands.hpp"

namespace placegraph::cli {
namespace {

class RouteCommand : public Command {
 public:
  explicit RouteCommand(std::shared_ptr<MediaReader> media) : media_(std::move(media)) {}

  Options Declare() override {
    return Options{Required({"FROM", &from_, "The room to start in, or its id"}),
                   Required({"TO", &to_, "A room, a kind of room, or an object"}),
                   Required(MapOption(&map_)), AvoidOption(&avoid_), JsonOption(&json_)} +
           engine_.Declare() + reading_.Declare() + (media_ ? media_->Declare() : Options());
  }

  int Run() override {
    const Engine engine(WithMap(engine_.Get(), map_, reading_.Get()));
    const Route route = Navigator(engine, EmbedWith(media_)).FindRoute(from_, to_, avoid_);
    if (json_) {
      Print(ToJson(route) + '\n');
    } else {
      std::ranges::for_each(route.sentences, PrintLine);
    }
    return 0;
  }

 private:
  std::shared_ptr<MediaReader> media_;
  std::string from_, to_, map_;
  std::vector<std::string> avoid_;
  bool json_ = false;
  EngineArguments engine_;
  ReadArguments reading_;
};

}  // namespace

CommandEntry RouteEntry(const std::shared_ptr<MediaReader>& media) {
  return {"route", "Find the way through a map",
          "route kitchen bathroom --map home.json --avoid stairs",
          [media] { return std::make_unique<RouteCommand>(media); }};
}

}  // namespace placegraph::cli
