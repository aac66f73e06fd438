#pragma once

#include <memory>

#include "engine/cli/common/command.hpp"

namespace placegraph::cli {

std::unique_ptr<Command> MakeQuery();
std::unique_ptr<Command> MakeConvert();
std::unique_ptr<Command> MakeInfo();
std::unique_ptr<Command> MakeDescribe();
std::unique_ptr<Command> MakeMatrix();
std::unique_ptr<Command> MakeExport();

}  // namespace placegraph::cli
