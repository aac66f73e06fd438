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

// Throws unless `path` is a place for such a file: a new name in a folder that exists, a device, or
// an earlier file of the same kind that may be written. A graph's own files never are. Call it
// before the long work.
void CheckOutput(const std::filesystem::path& path, const OutputKind& kind);

}  // namespace placegraph
