#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace placegraph {

// `kept`, and then the files' rules that it lacks, as Thesaurus takes them. Throws kBadInput, with
// the file and line, for a line that is not a rule or that conflicts with another.
std::string ReadAliasFiles(std::span<const std::filesystem::path> files,
                           std::string_view kept = {});

}  // namespace placegraph
