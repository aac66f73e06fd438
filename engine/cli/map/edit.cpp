#include <fmt/core.h>

#include <ctime>

#include "engine/cli/common/terminal.hpp"
#include "engine/cli/map/commands.hpp"
#include "graph/base/fail.hpp"
#include "graph/map/drawing.hpp"
#include "graph/map/map_file.hpp"
#include "graph/map/ways.hpp"

namespace placegraph::cli {
namespace {

constexpr const char* kWayHelp =
    "Its name or id, or a place at one end of a lift, an escalator or stairs";

struct Arguments {
  std::string room, other, via, kind, until;
  std::vector<std::string> rooms;
  std::optional<double> distance, seconds, hours;
  bool is_one_way = false;
};

class EditCommand : public Command {
 public:
  EditCommand(std::function<Options(Arguments&)> declare,
              std::function<void(MapEditor&, const Arguments&)> edit)
      : declare_(std::move(declare)), edit_(std::move(edit)) {}

  Options Declare() override {
    return declare_(arguments_) + Options{Required({"--map", &map_, "The map's file", "FILE"})};
  }

  int Run() override {
    if (!std::filesystem::exists(map_)) Fail(kNotFound, "{}: no such map", map_);
    std::string size;
    ChangeMap(map_, [&](Building& building) {
      MapEditor editor(building);
      edit_(editor, arguments_);
      size = SizeText(building);
    });
    PrintLine(fmt::format("{} has {}.", map_, size));
    return 0;
  }

 private:
  std::function<Options(Arguments&)> declare_;
  std::function<void(MapEditor&, const Arguments&)> edit_;
  std::string map_;
  Arguments arguments_;
};

}  // namespace

std::unique_ptr<Command> MakeMapConnect() {
  return std::make_unique<EditCommand>(
      [](Arguments& given) {
        return Options{
            Required({"ROOM", &given.room, "One room"}),
            Required({"OTHER", &given.other, "The other"}),
            {"--distance", &given.distance, "From the middle of one to that of the other",
             "METRES"},
            {"--via", &given.via, "Its name, such as \"back stairs\" or \"Lift A\"", "WAY"},
            {"--kind", &given.kind,
             "level, door, ramp, stairs, escalator, lift, gate or unknown (default: what its name "
             "says)",
             "KIND"},
            {"--seconds", &given.seconds, "How long it takes, as for a lift", "N"},
            {"--one-way", &given.is_one_way, "It leads only from the first room to the second"}};
      },
      [](MapEditor& map, const Arguments& given) {
        map.Connect(given.room, given.other, given.distance, given.via,
                    {given.kind.empty() ? std::nullopt : std::optional(WayKindNamed(given.kind)),
                     given.is_one_way, given.seconds});
      });
}

std::unique_ptr<Command> MakeMapClose() {
  return std::make_unique<EditCommand>(
      [](Arguments& given) {
        return Options{Required({"WAY", &given.via, kWayHelp}),
                       {"--hours", &given.hours, "For this long (default: until `map open`)", "N"},
                       {"--until", &given.until, "Or until then, as 2027-01-31T18:00:00Z", "TIME"}};
      },
      [](MapEditor& map, const Arguments& given) {
        const auto now = static_cast<double>(std::time(nullptr));
        std::optional<double> until;
        if (given.hours) until = now + 3600 * *given.hours;
        if (!given.until.empty()) until = ParseTime(given.until);
        if (given.hours && !given.until.empty())
          Fail(kBadOption, "give --hours or --until, not both");
        if (until && !(*until > now))
          Fail(kBadOption, "that time has passed, so the way would stay open");
        map.Close(given.via, until);
      });
}

std::unique_ptr<Command> MakeMapOpen() {
  return std::make_unique<EditCommand>(
      [](Arguments& given) {
        return Options{Required({"WAY", &given.via, kWayHelp})};
      },
      [](MapEditor& map, const Arguments& given) { map.Open(given.via); });
}

std::unique_ptr<Command> MakeMapRename() {
  return std::make_unique<EditCommand>(
      [](Arguments& given) {
        return Options{Required({"ROOM", &given.room, "Its name now"}),
                       Required({"NAME", &given.other, "Its new name"})};
      },
      [](MapEditor& map, const Arguments& given) { map.Rename(given.room, given.other); });
}

std::unique_ptr<Command> MakeMapJoin() {
  return std::make_unique<EditCommand>(
      [](Arguments& given) {
        return Options{Required({"ROOM", &given.room, "The room that keeps its name"}),
                       Required({"OTHER", &given.other, "The room that becomes a part of it"})};
      },
      [](MapEditor& map, const Arguments& given) { map.Join(given.room, given.other); });
}

std::unique_ptr<Command> MakeMapForget() {
  return std::make_unique<EditCommand>(
      [](Arguments& given) {
        return Options{Required({"ROOM", &given.rooms, "The rooms to remove"})};
      },
      [](MapEditor& map, const Arguments& given) {
        for (const std::string& room : given.rooms) map.Forget(room);
      });
}

}  // namespace placegraph::cli
