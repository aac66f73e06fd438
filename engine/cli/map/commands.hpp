#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/cli/common/command.hpp"
#include "engine/cli/common/media_reader.hpp"

namespace placegraph::cli {

// `map` and its commands. `media` may be null.
std::vector<CommandEntry> MapCommands(const std::shared_ptr<MediaReader>& media);

CommandEntry RouteEntry(const std::shared_ptr<MediaReader>& media);

std::unique_ptr<Command> MakeMapBuild(std::shared_ptr<MediaReader> media);
std::unique_ptr<Command> MakeMapTeach(std::shared_ptr<MediaReader> media);
std::unique_ptr<Command> MakeMapConnect();
std::unique_ptr<Command> MakeMapClose();
std::unique_ptr<Command> MakeMapOpen();
std::unique_ptr<Command> MakeMapExport();
std::unique_ptr<Command> MakeMapRename();
std::unique_ptr<Command> MakeMapJoin();
std::unique_ptr<Command> MakeMapForget();
std::unique_ptr<Command> MakeMapShow();
std::unique_ptr<Command> MakeMapDiff();
std::unique_ptr<Command> MakeMapLabel();

}  // namespace placegraph::cli
