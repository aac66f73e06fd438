#include "engine/api/typed_objects.hpp"
#include "engine/cli/common/answers.hpp"
#include "engine/cli/common/ignored_names.hpp"
#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/graph/batch.hpp"
#include "engine/cli/graph/commands.hpp"
#include "graph/base/fail.hpp"

namespace placegraph::cli {
namespace {

class QueryCommand : public Command {
 public:
  Options Declare() override {
    return Options{{"OBJECT", &objects_, "What is in view, as NAME or NAME=COUNT"},
                   {"--input", &inputs_,
                    "Answer each observation in a file or folder; - is standard input", "PATH"},
                   {"--threads", &threads_, "Threads for --input (default: every core)", "N"},
                   MapOption(&map_)} +
           output_.Declare() + engine_.Declare() + reading_.Declare();
  }

  int Run() override {
    if (objects_.empty() == inputs_.empty()) {
      Fail(kBadOption, "give objects or --input, as in `placegraph query bed lamp pillow`");
    }
    const Engine engine(WithMap(engine_.Get(), map_, reading_.Get()));
    const Detail detail = output_.detail();
    if (inputs_.empty()) {
      Print(output_.Full(engine.Query(ParseObjects(objects_, engine), detail), engine));
      return 0;
    }
    IgnoredNames ignored(engine);
    PrintInOrder(Paths(inputs_), reading_.Get(), threads_, [&](const Observation& observation) {
      const Answer answer = engine.Query(observation, detail);
      if (!output_.json()) ignored.Note(answer);
      return output_.Line(answer, observation.id);
    });
    return 0;
  }

 private:
  std::vector<std::string> objects_;
  std::vector<std::string> inputs_;
  std::string map_;
  int threads_ = 0;
  AnswerOutput output_;
  EngineArguments engine_;
  ReadArguments reading_;
};

}  // namespace

std::unique_ptr<Command> MakeQuery() { return std::make_unique<QueryCommand>(); }

}  // namespace placegraph::cli
