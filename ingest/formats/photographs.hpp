#pragma once

#include <filesystem>

#include "ingest/core/read_context.hpp"

namespace placegraph {

// By its name.
bool IsPhotograph(const std::filesystem::path& file);

// The current file, as ReadOptions::see finds it.
void ReadPhotograph(ReadContext& context);

}  // namespace placegraph
