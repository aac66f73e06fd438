#include "engine/runtime/hub/download.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <memory>
#include <thread>

#include "engine/runtime/hub/transfer.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"

namespace placegraph::hub {
namespace {

// As in huggingface_hub: five retries in a row, after waits that double from 1 to 8 seconds.
constexpr int kMaxRetries = 5;
constexpr long kMaxBackOffSeconds = 8;

// `size` is how much of it `partial` has.
void Complete(const Request& request, const std::filesystem::path& partial, uint64_t size) {
  std::ofstream file;
  const auto receive = [&](std::string_view bytes) {
    if (!file.is_open())
      file.open(partial, std::ios::binary | (size > 0 ? std::ios::app : std::ios::trunc));
    if (!(file << bytes << std::flush)) FailWithErrno(partial);
    request.progress(size += bytes.size());
  };
  long seconds_left = request.patience.retry_seconds;
  for (int retries = 0; size < request.bytes; ++retries) {
    const uint64_t before = size;
    const std::optional<Setback> setback = Transfer(request, size, receive);
    if (!setback) return;
    if (setback->kind == Setback::kRefused) Fail(kSystem, "{}", setback->cause);
    const bool has_gained = size - before >= kMinBytes;
    if (has_gained) retries = 0;
    const long wait = std::max(setback->wait_seconds,
                               has_gained ? 0 : std::min(1L << retries, kMaxBackOffSeconds));
    if (setback->kind == Setback::kStalled) seconds_left -= request.patience.stall_seconds;
    if (setback->kind == Setback::kUnreachable || retries == kMaxRetries || wait >= seconds_left)
      throw Unreachable(setback->cause);
    request.notify(fmt::format("{}. Trying again in {} s.", setback->cause, wait));
    std::this_thread::sleep_for(std::chrono::seconds(wait));
    seconds_left -= wait;
  }
}

}  // namespace

std::string Sha256OfFile(const std::filesystem::path& path) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(),
                                                                      EVP_MD_CTX_free);
  EVP_DigestInit(state.get(), EVP_sha256());
  ForEachBlock(path, [&](std::string_view block) {
    EVP_DigestUpdate(state.get(), block.data(), block.size());
  });
  std::array<unsigned char, 32> digest = {};
  EVP_DigestFinal(state.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

void Download(const Request& request, const std::filesystem::path& partial) {
  std::error_code absent;
  uint64_t kept = std::filesystem::file_size(partial, absent);
  if (absent || kept > request.bytes) kept = 0;
  Complete(request, partial, kept);
  if (Sha256OfFile(partial) == request.sha256) return;
  std::filesystem::remove(partial, absent);
  if (kept == 0) Fail(kSystem, "what arrived has the wrong checksum");
  Download(request, partial);  // What was kept may be what was wrong.
}

const Downloader* placegraph_downloader() {
  static constexpr Downloader kDownloader = {Sha256OfFile, Download};
  return &kDownloader;
}

}  // namespace placegraph::hub
