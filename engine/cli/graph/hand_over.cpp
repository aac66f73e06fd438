// Loading OpenCV's codecs takes many times longer than a query, so only a second program links
// them.
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "engine/cli/common/terminal.hpp"
#include "engine/cli/vision/commands.hpp"

namespace placegraph::cli {

std::optional<int> HandOverToVision(int argc, char** argv) {
  const std::string_view command = argc > 1 ? argv[1] : "", next = argc > 2 ? argv[2] : "";
  const bool may_see = command == "map" && (next == "build" || next == "teach");
  if (command != kSigns.name && command != kSee.name && command != kModels.name && !may_see)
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
