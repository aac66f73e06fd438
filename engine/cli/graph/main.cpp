#include "engine/cli/common/tracking.hpp"
#include "engine/cli/either/commands.hpp"
#include "engine/cli/graph/commands.hpp"
#include "engine/cli/map/commands.hpp"
#include "engine/cli/vision/commands.hpp"

int main(int argc, char** argv) {
  using namespace placegraph::cli;
  if (const auto status = HandOverToVision(argc, argv)) return *status;
  std::vector<CommandEntry> commands = {
      {"query", "Name the place from the objects in view", "query bed lamp pillow=2 --explain",
       MakeQuery},
      {"track", "Follow the place over a stream of frames",
       "track --input data/samples/walk.jsonl --sensor coco --events",
       [] { return MakeTrack(/*is_guide=*/false); }},
      IngestEntry(nullptr),
      {"convert", "Print annotation files of any format as observations",
       "convert data/samples/rooms.csv", MakeConvert},
      EvaluateEntry(nullptr),
      kSee,
      kServe,
      kSigns,
      kModels,
      {"info", "Show a graph's size and credit", "info --list scenes", MakeInfo},
      WhereEntry(nullptr),
      {"describe", "Show a scene's objects and similar scenes", "describe kitchen", MakeDescribe},
      {"matrix", "Print the matrix A, B, B' or C", "matrix C --scenes kitchen,bathroom --top 5",
       MakeMatrix},
      {"export", "Write a graph for other programs, or as one file",
       "export --format dot --scenes kitchen,bathroom --top 8 -o rooms.dot", MakeExport},
      {"merge", "Add other graphs' observations to a graph", "merge --graph whole part1 part2",
       MakeMerge},
      {"forget", "Remove observations from a graph", "forget --graph my-graph --scene office",
       MakeForget},
      RouteEntry(nullptr),
      {kGuide.name, kGuide.summary, kGuide.example, [] { return MakeTrack(/*is_guide=*/true); }},
  };
  std::ranges::move(MapCommands(nullptr), std::back_inserter(commands));
  return Main(commands, argc, argv);
}
