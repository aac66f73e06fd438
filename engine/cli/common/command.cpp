#include "engine/cli/common/command.hpp"

#include <CLI/CLI.hpp>
#include <csignal>
#include <map>

#include "engine/cli/common/terminal.hpp"
#include "graph/base/fail.hpp"
#include "graph/names/suggest.hpp"

namespace placegraph::cli {
namespace {

void Add(CLI::App& app, const Option& option) {
  CLI::Option* added = std::visit(
      [&]<typename Value>(Value* target) {
        if constexpr (std::is_same_v<Value, bool>) {
          return app.add_flag(option.name, *target, option.help);
        } else {
          return app.add_option(option.name, *target, option.help)->type_name(option.value_name);
        }
      },
      option.target);
  if (option.name.starts_with('-')) added->allow_extra_args(false);
  if (!option.choices.empty()) added->transform(CLI::IsMember(option.choices, CLI::ignore_case));
  added->required(option.required);
  // An unset variable in a script must not stand for the default, such as every observation.
  if (option.name.starts_with('-') && option.value_name != "TEXT") {
    added->check(
        [](const std::string& value) { return value.empty() ? "the value is empty" : ""; });
  }
}

int Run(Command& command) {
  try {
    const int status = command.Run();
    Flush();
    return status;
  } catch (const Error& error) {
    PrintError(error.what());
    return error.kind() == kBadOption ? 2 : 1;
  } catch (const std::bad_alloc&) {
    PrintError("out of memory");
  } catch (const std::exception& error) {
    PrintError(error.what());
  }
  return 1;
}

const CLI::App& Chosen(const CLI::App& app) {
  const CLI::App* chosen = &app;
  while (!chosen->get_subcommands().empty()) chosen = chosen->get_subcommands().front();
  return *chosen;
}

std::string ParseErrorText(const CLI::App& app, const CLI::ParseError& error) {
  const CLI::App& chosen = Chosen(app);
  std::vector<std::string_view> names;
  for (const CLI::App* each : chosen.get_subcommands({})) names.emplace_back(each->get_name());
  const std::vector<std::string> extras = chosen.remaining();
  const bool has_extra = dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr &&
                         !extras.empty() && !extras[0].starts_with('-');
  if (has_extra && !names.empty()) {
    return fmt::format("there is no command \"{}\"{}; `{} --help` lists them", extras[0],
                       DidYouMean(Suggest(extras[0], names)), chosen.get_name());
  }
  const bool may_lack_quotes =
      has_extra && !chosen.get_options(&CLI::Option::get_positional).empty();
  return fmt::format("{} ({}see --help)", error.what(),
                     may_lack_quotes ? "a name of several words needs quotes; " : "");
}

}  // namespace

int Main(std::span<const CommandEntry> commands, int argc, char** argv) {
  // A file past the process's size limit is then an ordinary write error.
  std::signal(SIGXFSZ, SIG_IGN);

  CLI::App app("Names a place from a camera, or from the objects and signs in view.", "placegraph");
  app.set_version_flag("--version", "placegraph " PLACEGRAPH_VERSION);
  app.require_subcommand(0, 1);
  std::map<const CLI::App*, std::unique_ptr<Command>> runnable;
  for (const CommandEntry& entry : commands) {
    const size_t space = entry.name.find(' ');
    CLI::App* parent = space == std::string_view::npos
                           ? &app
                           : app.get_subcommand(std::string(entry.name.substr(0, space)));
    CLI::App* added = parent->add_subcommand(std::string(entry.name.substr(space + 1)),
                                             std::string(entry.summary));
    added->footer(fmt::format("Example:\n  placegraph {}", entry.example));
    if (!entry.make) continue;
    const auto& command = runnable[added] = entry.make();
    for (const Option& option : command->Declare()) Add(*added, option);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    PrintError(ParseErrorText(app, error));
    return 2;
  }
  if (const auto found = runnable.find(&Chosen(app)); found != runnable.end())
    return Run(*found->second);
  std::fputs(app.help().c_str(), stderr);
  return 2;
}

}  // namespace placegraph::cli
