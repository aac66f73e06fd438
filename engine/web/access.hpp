#pragma once

#include <openssl/types.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Who may use the server.
namespace placegraph::web {

// 128 random bits, in hexadecimal.
std::string NewSecret();

// In constant time.
bool IsSameSecret(std::string_view a, std::string_view b);

// Whether all that the name or address stands for is loopback. Throws kBadOption if nothing is.
bool IsLoopback(const std::string& host);

// This machine's IPv4 addresses, other than loopback.
std::vector<std::string> NetworkAddresses();

// A phone gives its camera only to a page that comes by TLS.
struct Certificate {
  std::shared_ptr<X509> certificate;
  std::shared_ptr<EVP_PKEY> key;
  std::string fingerprint;  // SHA-256, as a browser shows it.
};
Certificate SelfSigned();

// For a terminal, in light on dark whatever its colours.
std::string QrCode(const std::string& text);

}  // namespace placegraph::web
