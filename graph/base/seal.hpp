#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "graph/base/bytes.hpp"
#include "graph/base/hash.hpp"

// What follows a file's magic line: its format's version, a checksum, and its body.
namespace placegraph {

inline std::string Sealed(uint32_t version, std::string_view body) {
  ByteWriter header;
  header.Fixed(version);
  header.Fixed(Hash64(body));
  return std::move(header).bytes().append(body);
}

// Returns the version, and leaves `in` at the body. Throws kDamaged.
inline uint32_t Unseal(ByteReader& in, uint32_t newest) {
  const auto version = in.Fixed<uint32_t>();
  if (version < 1 || version > newest) {
    Fail(kDamaged,
         "it has format version {} and this release reads up to {}; use a newer placegraph",
         version, newest);
  }
  const auto checksum = in.Fixed<uint64_t>();
  if (checksum != Hash64(in.rest())) Fail(kDamaged, "it is damaged: its checksum is wrong");
  return version;
}

}  // namespace placegraph
