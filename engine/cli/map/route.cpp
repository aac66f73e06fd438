#include <algorithm>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/map/commands.hpp"

namespace placegraph::cli {
namespace {

class RouteCommand : public Command {
 public:
  Options Declare() override {
    return Options{Required({"FROM", &from_, "The room to start in"}),
                   Required({"TO", &to_, "A room, a kind of room, or an object"}),
                   Required(MapOption(&map_)), AvoidOption(&avoid_), JsonOption(&json_)} +
           engine_.Declare() + reading_.Declare();
  }

  int Run() override {
    const Engine engine(WithMap(engine_.Get(), map_, reading_.Get()));
    const Route route = Navigator(engine).FindRoute(from_, to_, avoid_);
    if (json_) {
      Print(ToJson(route) + '\n');
    } else {
      std::ranges::for_each(route.sentences, PrintLine);
    }
    return 0;
  }

 private:
  std::string from_, to_, map_;
  std::vector<std::string> avoid_;
  bool json_ = false;
  EngineArguments engine_;
  ReadArguments reading_;
};

}  // namespace

std::unique_ptr<Command> MakeRoute() { return std::make_unique<RouteCommand>(); }

}  // namespace placegraph::cli
