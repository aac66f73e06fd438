#include "engine/runtime/hub/transfer.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <exception>
#include <memory>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph::hub {
namespace {

constexpr long kConnectSeconds = 5;
constexpr long kMaxRedirects = 5;
constexpr long kPartialContent = 206, kUnauthorised = 401;
// Those that huggingface_hub tries again.
constexpr std::array kBusyStatuses = {408, 429, 500, 502, 503, 504};

struct Receiver {
  CURL* curl;
  const std::function<void(std::string_view)>& receive;
  uint64_t first, left;  // Of the bytes that are wanted.
  uint64_t passed = 0;
  long reset_seconds = 0;
  std::exception_ptr thrown;  // It must not pass through libcurl.

  long Info(CURLINFO which) const {
    long value = 0;
    curl_easy_getinfo(curl, which, &value);
    return value;
  }
};

size_t ReceiveBody(char* data, size_t /*one*/, size_t size, void* to) {
  Receiver& receiver = *static_cast<Receiver*>(to);
  std::string_view bytes(data, size);
  // A mirror that serves no ranges sends the whole file.
  if (receiver.Info(CURLINFO_RESPONSE_CODE) != kPartialContent) {
    bytes.remove_prefix(std::min<uint64_t>(size, receiver.first - receiver.passed));
    receiver.passed += size - bytes.size();
  }
  const std::string_view wanted = bytes.substr(0, receiver.left);
  receiver.left -= wanted.size();
  try {
    receiver.receive(wanted);
  } catch (...) {
    receiver.thrown = std::current_exception();
    return 0;
  }
  return wanted.size() == bytes.size() ? size : 0;
}

// The hub says when its limit ends as in `RateLimit: "resolvers";r=0;t=55`.
size_t ReceiveHeader(char* data, size_t /*one*/, size_t size, void* to) {
  const std::string line = ReplaceAll(std::string(data, size), " ", "");
  const size_t at = line.find(";r=0;t=");
  if (at != std::string::npos && BareLetters(line.substr(0, line.find(':'))) == "ratelimit")
    static_cast<Receiver*>(to)->reset_seconds = std::strtol(&line[at + 7], nullptr, 10);
  return size;
}

// libcurl itself reads none of these variables.
void TrustAuthorities(CURL* curl) {
  const auto set = [&](const char* variable, CURLoption of_server, CURLoption of_proxy) {
    const char* path = std::getenv(variable);
    if (path == nullptr || *path == 0) return;
    curl_easy_setopt(curl, of_server, path);
    curl_easy_setopt(curl, of_proxy, path);
  };
  // The last wins, which is the one that the hub's client reads.
  for (const char* variable : {"CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"})
    set(variable, CURLOPT_CAINFO, CURLOPT_PROXY_CAINFO);
  set("SSL_CERT_DIR", CURLOPT_CAPATH, CURLOPT_PROXY_CAPATH);
}

Setback::Kind KindOf(CURLcode code, long status) {
  switch (code) {
    case CURLE_HTTP_RETURNED_ERROR:
      return std::ranges::count(kBusyStatuses, status) > 0 ? Setback::kBusy : Setback::kRefused;
    case CURLE_OK:
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
      return Setback::kBroken;
    case CURLE_OPERATION_TIMEDOUT:
      return Setback::kStalled;
    default:
      return Setback::kUnreachable;
  }
}

}  // namespace

std::optional<Setback> Transfer(const Request& request, uint64_t from,
                                const std::function<void(std::string_view)>& receive) {
  static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(),
                                                                   curl_easy_cleanup);
  if (kStarted != CURLE_OK || !handle) Fail(kSystem, "libcurl cannot start");
  CURL* const curl = handle.get();
  Receiver receiver = {curl, receive, request.offset + from, request.bytes - from};
  const std::string range =
      fmt::format("{}-{}", receiver.first, receiver.first + receiver.left - 1);
  std::array<char, CURL_ERROR_SIZE> detail = {};
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  if (receiver.first > 0) curl_easy_setopt(curl, CURLOPT_RANGE, range.c_str());
  if (!request.token.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request.token.c_str());
  }
  TrustAuthorities(curl);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "placegraph");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, kMaxRedirects);
  curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, kMinBytes / request.patience.stall_seconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, request.patience.stall_seconds);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, ReceiveBody);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &receiver);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, ReceiveHeader);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &receiver);

  const CURLcode code = curl_easy_perform(curl);
  if (receiver.thrown) std::rethrow_exception(receiver.thrown);
  if (receiver.left == 0) return std::nullopt;
  const long status = receiver.Info(CURLINFO_RESPONSE_CODE);
  curl_off_t retry_after = 0;
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
  Setback setback = {KindOf(code, status),
                     code == CURLE_OK ? "the file ends too soon"
                     : detail[0] != 0 ? detail.data()
                                      : curl_easy_strerror(code),
                     std::max<long>(retry_after, receiver.reset_seconds)};
  if (status == kUnauthorised) setback.cause += "; check HF_TOKEN";
  // A connection that was never made is not worth waiting for: the robot is offline.
  if (setback.kind == Setback::kStalled && receiver.Info(CURLINFO_REQUEST_SIZE) == 0)
    setback.kind = Setback::kUnreachable;
  return setback;
}

}  // namespace placegraph::hub
