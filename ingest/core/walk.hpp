#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace placegraph {

// Visits the files in a folder and below it, with frame_2 before frame_10, and without hidden files
// or those that archivers leave. Links are followed, each folder once.
void WalkFolder(const std::filesystem::path& folder,
                const std::function<void(const std::filesystem::path&)>& visit);

// The same for all names of one file.
std::string CanonicalPath(const std::filesystem::path& path);

bool IsHidden(const std::filesystem::path& path);

}  // namespace placegraph
