#pragma once

#include <filesystem>
#include <string>

#include "graph/scenes/statements.hpp"

namespace placegraph {

// A table of places, the things found there and how often; docs/formats.md describes it. Throws
// kNotFound, or kBadInput with the file and line.
Statements ReadStatedTable(const std::filesystem::path& file, const std::string& encoding);

}  // namespace placegraph
