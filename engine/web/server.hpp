#pragma once

#include <functional>
#include <string>

#include "placegraph/see.hpp"

namespace placegraph::web {

struct ServerOptions {
  std::string host = "127.0.0.1";  // Any other than loopback brings TLS and a secret.
  int port = 8731;                 // 0 for any that is free.
  std::string certificate, key;    // PEM files. Without them, one is made for this run.
  bool is_secure = false;          // TLS and a secret on loopback too.
  int max_clients = 4;
};

struct Listening {
  std::string url;          // With the secret, if there is one.
  std::string fingerprint;  // Of a certificate that was made.
  bool has_secret = false;
};

// Never returns, but throws. The port is taken before `open` is called, since that may download.
void Serve(const ServerOptions& options, const std::function<ImageEngine()>& open,
           const std::function<void(const Listening&)>& announce);

}  // namespace placegraph::web
