#pragma once

#include <memory>

#include "engine/cli/common/command.hpp"
#include "engine/cli/common/media_reader.hpp"

// The commands that both programs have, since they may need the models. `media` may be null.
namespace placegraph::cli {

CommandEntry IngestEntry(const std::shared_ptr<MediaReader>& media);
CommandEntry EvaluateEntry(const std::shared_ptr<MediaReader>& media);
CommandEntry WhereEntry(const std::shared_ptr<MediaReader>& media);

std::unique_ptr<Command> MakeMerge();
std::unique_ptr<Command> MakeForget();

}  // namespace placegraph::cli
