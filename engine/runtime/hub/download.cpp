#include "engine/runtime/hub/download.hpp"

#include <curl/curl.h>
#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>
#include <exception>
#include <memory>

#include "graph/base/fail.hpp"

namespace placegraph::hub {
namespace {

constexpr long kConnectSeconds = 5;
constexpr long kMaxRedirects = 5;
// The least data per stall timeout: an hour's download for `see`, and a day's for `models get`.
constexpr long kMinBytes = 700'000;

struct Transfer {
  const Request& request;
  std::string bytes;
  std::exception_ptr thrown;  // It must not pass through libcurl.
};

size_t Receive(char* data, size_t /*one*/, size_t size, void* to) {
  Transfer& transfer = *static_cast<Transfer*>(to);
  try {
    if (transfer.bytes.size() + size > transfer.request.bytes)
      Fail(kSystem, "the server sent another file");
    transfer.bytes.append(data, size);
    if (transfer.request.progress) transfer.request.progress(transfer.bytes.size());
  } catch (...) {
    transfer.thrown = std::current_exception();
    return 0;
  }
  return size;
}

}  // namespace

std::string Sha256(const std::string& bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest = {};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string Download(const Request& request) {
  static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(),
                                                                   curl_easy_cleanup);
  if (kStarted != CURLE_OK || !handle) Fail(kSystem, "libcurl cannot start");
  Transfer transfer = {request};
  transfer.bytes.reserve(request.bytes);
  std::array<char, CURL_ERROR_SIZE> detail = {};
  CURL* const curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "placegraph");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, kMaxRedirects);
  curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, kMinBytes / request.stall_seconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, request.stall_seconds);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);

  const CURLcode code = curl_easy_perform(curl);
  if (transfer.thrown) std::rethrow_exception(transfer.thrown);
  const std::string cause = detail[0] != 0 ? detail.data() : curl_easy_strerror(code);
  if (code == CURLE_HTTP_RETURNED_ERROR || code == CURLE_PARTIAL_FILE) Fail(kSystem, "{}", cause);
  if (code != CURLE_OK) throw Unreachable(cause);
  if (Sha256(transfer.bytes) != request.sha256)
    Fail(kSystem, "what arrived has the wrong checksum");
  return std::move(transfer.bytes);
}

}  // namespace placegraph::hub
