#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace placegraph::cli {

// One option or positional argument. The target's value at the start is its default.
struct Option {
  // A bool is a flag. A vector takes every remaining positional, or one value each time it is
  // given.
  using Target =
      std::variant<bool*, int*, double*, std::string*, std::vector<std::string>*,
                   std::optional<int>*, std::optional<double>*, std::optional<std::string>*>;

  std::string name;  // "--top", "-o,--output", or "PATH" for a positional.
  Target target;
  std::string help;
  std::string value_name;            // Such as "DIR".
  std::vector<std::string> choices;  // The only values allowed, in any letter case.
  bool required = false;
};
using Options = std::vector<Option>;

inline Option Required(Option option) {
  option.required = true;
  return option;
}

// A command's arguments, as members, and what it does with them.
class Command {
 public:
  virtual ~Command() = default;

  virtual Options Declare() = 0;

  // Returns the exit status. A thrown Error is printed, and exits with 2 for kBadOption, else 1.
  virtual int Run() = 0;
};

struct CommandEntry {
  std::string_view name;  // "query", or "signs read" for a command in a group.
  std::string_view summary;
  std::string_view example;                        // The arguments after "placegraph".
  std::function<std::unique_ptr<Command>()> make;  // Empty for a group.
};

// Parses the arguments and runs the command that they name. Returns the exit status.
int Main(std::span<const CommandEntry> commands, int argc, char** argv);

inline Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace placegraph::cli
