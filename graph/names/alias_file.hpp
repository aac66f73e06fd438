#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace placegraph {

// `kept`, and then the files' rules that it lacks, as Thesaurus takes them. Throws kBadInput, with
// the file and line, for what is not a rule, or is one that would not hold beside the others.
std::string ReadAliasFiles(std::span<const std::filesystem::path> files,
                           std::string_view kept = {});

}  // namespace placegraph
