#pragma once

#include <filesystem>
#include <string_view>

namespace placegraph {

// A kind of file that placegraph writes.
struct OutputKind {
  std::string_view name;       // Such as "a pack".
  std::string_view signature;  // What every such file starts with.
};

// Throws kBadOption if `path` is one of a graph's own files, or would be.
void CheckNotInGraph(const std::filesystem::path& path);

// Throws unless such a file may be written at `path`: a new name in a folder that exists, a device,
// or a writable earlier file of the same kind, and never a graph's own file. Call it before the
// long work.
void CheckOutput(const std::filesystem::path& path, const OutputKind& kind);

}  // namespace placegraph
