#pragma once

#include <string_view>

// The names in a graph's folder.
namespace placegraph {

// A file of its own, since opening the database to read a version from it could change it.
inline constexpr std::string_view kFormatFileName = "FORMAT";
inline constexpr std::string_view kFormatPrefix = "placegraph graph ";
inline constexpr std::string_view kPackFileName = "graph.pack";
inline constexpr std::string_view kStoreFolderName = "store";

}  // namespace placegraph
