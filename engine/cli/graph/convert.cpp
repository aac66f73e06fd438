#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/graph/commands.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/json.hpp"
#include "graph/map/pose_json.hpp"
#include "graph/scenes/counts.hpp"

namespace placegraph::cli {
namespace {

// Put together by hand, since nlohmann's ordered object takes quadratic time to fill.
std::string ToLine(const Observation& observation) {
  const auto json = [](const auto& value) { return OrderedJson(value).dump(); };
  std::string line = "{";
  if (!observation.id.empty()) line += fmt::format("\"id\":{},", json(observation.id));
  if (!observation.scene.empty()) line += fmt::format("\"scene\":{},", json(observation.scene));
  if (observation.t) line += fmt::format("\"t\":{},", json(*observation.t));
  if (observation.pose) line += fmt::format("\"pose\":{},", PoseJson(observation.pose).dump());
  line += "\"objects\":{";
  for (const Object& object : Totals(observation.objects)) {
    line += fmt::format("{}{}:{}", line.back() == '{' ? "" : ",", json(object.name), object.count);
  }
  line += '}';
  for (const Sign& sign : observation.signs) {
    OrderedJson fields = {{"label", sign.label},
                          {"text", TextOrNull(sign.text)},
                          {"words", TextOrNull(sign.words)},
                          {"direction", TextOrNull(sign.direction)}};
    if (sign.block > 0) fields["block"] = sign.block;
    if (sign.may_point) fields["may_point"] = true;
    if (sign.is_crossed_out) fields["crossed_out"] = true;
    if (sign.has_unread) fields["unread"] = true;
    fields["confidence"] = Rounded(sign.confidence);
    line += (&sign == observation.signs.data() ? ",\"signs\":[" : ",") + fields.dump();
  }
  if (!observation.signs.empty()) line += ']';
  for (const Look& look : observation.looks) {
    line += fmt::format("{}{}:{}", &look == observation.looks.data() ? ",\"looks\":{" : ",",
                        json(look.scene), look.probability);
  }
  return line + (observation.looks.empty() ? "}\n" : "}}\n");
}

class ConvertCommand : public Command {
 public:
  Options Declare() override {
    return Options{Required({"PATH", &paths_, "Annotation files or folders; - is standard input"}),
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
