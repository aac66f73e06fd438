#pragma once

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

#include "graph/base/hash.hpp"
#include "placegraph/error.hpp"

namespace placegraph::fuzz {

inline std::string_view Target() {
  static const char* const kNamed = std::getenv("FUZZ_TARGET");
  return kNamed ? kNamed : "any";
}

inline void Require(bool holds) {
  if (!holds) std::abort();
}

// A refusal is a sound outcome. Returns what libFuzzer expects.
inline int Feed(void (*use)(std::string_view), const uint8_t* data, size_t size) try {
  use({reinterpret_cast<const char*>(data), size});
  return 0;
} catch (const Error&) {
  return 0;
}

// The path of a file that holds the bytes until the next call.
inline std::string InMemoryFile(std::string_view bytes) {
  static const int kFile = memfd_create("input", 0);
  Require(ftruncate(kFile, 0) == 0 &&
          pwrite(kFile, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return fmt::format("/proc/self/fd/{}", kFile);
}

// With the right checksum just before `body`, so that the bytes get past it.
inline std::string Checksummed(std::string_view bytes, size_t body) {
  std::string whole(bytes);
  if (whole.size() >= body) {
    const uint64_t checksum = Hash64(bytes.substr(body));
    std::memcpy(&whole[body - sizeof checksum], &checksum, sizeof checksum);
  }
  return whole;
}

}  // namespace placegraph::fuzz
