#pragma once

#include <memory>
#include <string_view>

#include "ingest/ros/byte_source.hpp"

namespace placegraph::ros {

inline bool StartsZstd(std::string_view bytes) { return bytes.starts_with("\x28\xb5\x2f\xfd"); }

// `compression` is "zstd", "lz4" or "bz2"; or "none" or "". `compressed` must outlive the result.
std::unique_ptr<ByteSource> Decompress(std::string_view compression, ByteSource& compressed);

}  // namespace placegraph::ros
