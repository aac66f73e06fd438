#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "placegraph/error.hpp"

namespace placegraph::hub {

// The server does not answer at all, so its other files are not worth trying.
class Unreachable : public Error {
 public:
  explicit Unreachable(const std::string& message) : Error(Kind::kSystem, message) {}
};

struct Request {
  std::string url;
  uint64_t bytes = 0;
  std::string sha256;
  long stall_seconds = 0;  // For a server that has stopped sending.
  std::function<void(uint64_t bytes)> progress;
};

std::string Sha256(const std::string& bytes);

// The file, if it has the size and the checksum. Throws kSystem otherwise.
std::string Download(const Request& request);

}  // namespace placegraph::hub
