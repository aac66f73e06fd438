// Loading OpenCV's codecs takes many times longer than a query, so only a second program links
// them.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "engine/cli/common/terminal.hpp"
#include "engine/cli/vision/commands.hpp"
#include "graph/base/decode.hpp"
#include "graph/base/files.hpp"
#include "graph/base/text.hpp"
#include "graph/map/map_file.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph::cli {
namespace {

// Only in those can words be sought that need the text model.
bool MayHavePartViews(int argc, char** argv) try {
  for (int i = 1; i < argc; ++i) {
    const std::string_view argument = argv[i];
    if (argument != "--map" && !argument.starts_with("--map=")) continue;
    const std::string path = argument != "--map" ? argv[i] + argument.find('=') + 1
                             : i + 1 < argc      ? argv[i + 1]
                                                 : "";
    return IsMapFile(path) &&
           DecodeText(ReadFile(path)).find(kLargePartView.substr(0, kLargePartView.find('/'))) !=
               std::string::npos;
  }
  return false;
} catch (const Error&) {
  return false;  // The command says what is wrong with the file.
}

}  // namespace

std::optional<int> HandOverToVision(int argc, char** argv) {
  const std::string_view command = argc > 1 ? argv[1] : "", next = argc > 2 ? argv[2] : "";
  // Photographs need an option that gives their scenes, and a thing in any words needs a map with
  // views.
  const auto has_option = [&](std::string_view names) {
    return std::any_of(argv + 1, argv + argc, [&](std::string_view argument) {
      return std::ranges::count(Split(names, ' '), argument.substr(0, argument.find('='))) > 0;
    });
  };
  const bool reads_scenes = command == "ingest" || command == "evaluate";
  const bool seeks = command == "where" || command == "route";
  const bool may_see =
      (command == "map" && (next == "build" || next == "teach")) ||
      (command == "guide" &&
       (!has_option("--input") || has_option("-h --help --fast --models --threads --device"))) ||
      (reads_scenes && has_option("--scene --scene-from-folder --scene-table")) ||
      (seeks && MayHavePartViews(argc, argv)) ||
      ((reads_scenes || seeks) && has_option("-h --help --fast --models --threads --device"));
  if (command != kSigns.name && command != kSee.name && command != kModels.name &&
      command != kServe.name && !may_see)
    return std::nullopt;
  std::error_code no_proc;
  std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", no_proc);
  if (no_proc) program = argv[0];
  program.replace_filename("placegraph-vision");
  execvp(program.c_str(), argv);
  if (may_see) return std::nullopt;  // Observations can be read here too.
  const std::string cause = std::generic_category().message(errno);
  PrintError(fmt::format("`{}` needs {}, which is built with -DPLACEGRAPH_SIGNS=ON: {}", argv[1],
                         program.string(), cause));
  return 1;
}

}  // namespace placegraph::cli
