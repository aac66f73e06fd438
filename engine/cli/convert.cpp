#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"
#include "engine/cli/options.hpp"
#include "engine/cli/terminal.hpp"
#include "graph/counts.hpp"
#include "graph/fail.hpp"

namespace placegraph::cli {
namespace {

// Put together by hand, since nlohmann's ordered object takes quadratic time to fill.
std::string ToLine(const Observation& observation) {
  const auto json = [](const auto& value) { return nlohmann::json(value).dump(); };
  std::string line = "{";
  if (!observation.id.empty()) line += fmt::format("\"id\":{},", json(observation.id));
  if (!observation.scene.empty()) line += fmt::format("\"scene\":{},", json(observation.scene));
  if (observation.t) line += fmt::format("\"t\":{},", json(*observation.t));
  line += "\"objects\":{";
  for (const Object& object : Totals(observation.objects)) {
    line += fmt::format("{}{}:{}", line.back() == '{' ? "" : ",", json(object.name), object.count);
  }
  return line + "}}\n";
}

class ConvertCommand : public Command {
 public:
  Options Declare() override {
    return Options{
               {"PATH", &paths_, "Annotation files or folders; - is standard input", "", {}, true},
               {"--json", &json_, "Print one JSON object a line, as is done anyway"}} +
           reading_.DeclareWithScenes();
  }

  int Run() override {
    ReadOptions options = reading_.Get();
    options.before_wait = Flush;
    options.on_end = [](const ReadSummary& summary) {
      for (const Skipped& skipped : summary.skipped) PrintNote(ToText(skipped));
    };
    ReadObservations(Paths(paths_), options,
                     [](Record& record) { Print(ToLine(record.observation)); });
    return 0;
  }

 private:
  std::vector<std::string> paths_;
  bool json_ = false;
  ReadArguments reading_;
};

}  // namespace

std::unique_ptr<Command> MakeConvert() { return std::make_unique<ConvertCommand>(); }

}  // namespace placegraph::cli
