#pragma once

#include <filesystem>
#include <string>

#include "graph/pack.hpp"
#include "placegraph/placegraph.hpp"

namespace placegraph {

// From a graph's folder or a pack file; from the built-in graph if the path is empty.
std::string PackBytes(const std::filesystem::path& graph);
Pack OpenPack(const std::filesystem::path& graph);

// An engine over a pack in memory. `options.graph` only names it in errors.
Engine OpenEngine(Pack pack, const EngineOptions& options);

}  // namespace placegraph
