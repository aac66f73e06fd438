#include "graph/base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "graph/base/files.hpp"

namespace placegraph {

uint64_t Hash64(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

uint64_t Hash64OfFile(const std::filesystem::path& path) {
  XXH3_state_t state;
  XXH3_64bits_reset(&state);
  ForEachBlock(path, [&](std::string_view block) {
    XXH3_64bits_update(&state, block.data(), block.size());
  });
  return XXH3_64bits_digest(&state);
}

std::string Hash128(std::string_view bytes) {
  XXH128_canonical_t hash;
  XXH128_canonicalFromHash(&hash, XXH3_128bits(bytes.data(), bytes.size()));
  return {reinterpret_cast<const char*>(hash.digest), sizeof hash.digest};
}

}  // namespace placegraph
