#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "placegraph/error.hpp"

namespace placegraph::hub {

// The server does not answer at all, so its other files are not worth trying.
class Unreachable : public Error {
 public:
  explicit Unreachable(const std::string& message) : Error(Kind::kSystem, message) {}
};

struct Patience {
  long stall_seconds = 0;  // For a server that has stopped sending.
  long retry_seconds = 0;  // For all of one file's stalls, and the waits before its retries.
};

struct Request {
  std::string url;
  std::string token;  // Sent only to the host of `url`. May be empty.
  uint64_t offset = 0, bytes = 0;
  std::string sha256;  // Of those bytes.
  Patience patience;
  std::function<void(uint64_t bytes)> progress;
  std::function<void(const std::string& message)> notify;
};

std::string Sha256OfFile(const std::filesystem::path& path);

// Adds to `partial` what it lacks, and checks the whole. Throws kSystem if that
// fails; what did arrive is then kept for the next call, unless it is known to be wrong.
void Download(const Request& request, const std::filesystem::path& partial);

// Those two, or null in a program that does not link placegraph_hub, and so needs no HTTP.
struct Downloader {
  decltype(&Sha256OfFile) sha256;
  decltype(&Download) download;
};
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] const Downloader* placegraph_downloader();

}  // namespace placegraph::hub
