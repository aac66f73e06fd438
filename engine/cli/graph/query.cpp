#include <charconv>

#include "engine/cli/common/answers.hpp"
#include "engine/cli/common/ignored_names.hpp"
#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/graph/batch.hpp"
#include "engine/cli/graph/commands.hpp"
#include "graph/base/fail.hpp"
#include "graph/scenes/limits.hpp"

namespace placegraph::cli {
namespace {

// NAME or NAME=COUNT.
Object ParseObject(std::string_view argument) {
  const size_t equals = argument.rfind('=');
  if (equals == std::string_view::npos || equals == 0) return {std::string(argument)};
  Object object = {std::string(Trim(argument.substr(0, equals)))};
  const std::string_view count = Trim(argument.substr(equals + 1));
  const auto [end, error] =
      std::from_chars(count.data(), count.data() + count.size(), object.count);
  if (error != std::errc() || end != count.data() + count.size() || object.count > kMaxCount) {
    Fail(kBadOption, "\"{}\": the count must be a whole number from 0 to {}", argument, kMaxCount);
  }
  return object;
}

// People also type "bed, lamp, pillow". A name of the graph's that has commas in it stays whole.
std::vector<Object> ParseObjects(const std::vector<std::string>& arguments, const Engine& engine) {
  const auto is_known = [&](std::string_view name) {
    const Answer answer = engine.Query({name.substr(0, name.rfind('='))});
    return answer.ignored.empty() && answer.read_as.empty();
  };
  std::vector<Object> objects;
  for (const std::string& argument : arguments) {
    if (argument.find(',') != std::string::npos && is_known(argument)) {
      objects.push_back(ParseObject(argument));
      continue;
    }
    for (const std::string_view piece : Split(argument, ',')) objects.push_back(ParseObject(piece));
  }
  return objects;
}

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
