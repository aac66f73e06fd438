#include "engine/web/server.hpp"

#include <httplib.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "engine/web/access.hpp"
#include "engine/web/api.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/json.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace embedded {
std::string_view PageFile(std::string_view name);
}  // namespace embedded

namespace web {
namespace {

using httplib::Request;
using httplib::Response;

constexpr size_t kMaxBodyBytes = 16 << 20;

void Refuse(Response& response, int status, std::string_view why) {
  response.status = status;
  response.set_content(JsonText({{"error", why}}), "application/json");
}

std::string TokenOf(const Request& request) {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string value = request.get_header_value("Authorization");
  return EqualNoCase(value.substr(0, kScheme.size()), kScheme) ? value.substr(kScheme.size()) : "";
}

// Keeps out other sites' pages, which a browser on this machine or network would let through.
struct Gate {
  bool Admits(const Request& request, bool needs_secret, Response& response) const {
    const std::string host = request.get_header_value("Host");
    const std::string name = host.substr(0, host.ends_with(']') ? host.size() : host.rfind(':'));
    if (std::ranges::none_of(names,
                             [&](const std::string& own) { return EqualNoCase(own, name); })) {
      Refuse(response, 403, "that Host is not this server");
    } else if (request.has_header("Origin") &&
               request.get_header_value("Origin") != scheme + host) {
      Refuse(response, 403, "only the server's own page may ask");
    } else if (needs_secret && !secret.empty() && !IsSameSecret(TokenOf(request), secret)) {
      Refuse(response, 401, "open the address that the server printed, with its secret");
    } else {
      return true;
    }
    return false;
  }

  std::string scheme, secret;
  std::vector<std::string> names = {"localhost", "127.0.0.1", "[::1]"};
};

class Router {
 public:
  Router(httplib::Server& server, const Gate& gate) : server_(server), gate_(gate) {}

  void File(const std::string& path, const char* name, const char* type) {
    server_.Get(path, [&gate = gate_, name, type](const Request& request, Response& response) {
      if (gate.Admits(request, /*needs_secret=*/false, response))
        response.set_content(std::string(embedded::PageFile(name)), type);
    });
  }

  using Action = std::function<std::string(const Request&, std::string body)>;

  // A body is read to its end even if it is refused, or it would be taken for the next request.
  void Post(const std::string& path, const Action& action, bool needs_secret = true) {
    server_.Post(path,
                 [&gate = gate_, action, needs_secret](const Request& request, Response& response,
                                                       const httplib::ContentReader& read) {
                   const bool is_admitted = gate.Admits(request, needs_secret, response);
                   std::string body;
                   const auto receive = [&](const char* bytes, size_t size) {
                     if (is_admitted) body.append(bytes, size);
                     return true;
                   };
                   const bool is_form = request.is_multipart_form_data();
                   const bool is_whole =
                       is_form ? read([](const auto&) { return true; }, receive) : read(receive);
                   if (!is_admitted) return;
                   if (!is_whole)
                     return Refuse(response, 413, "the body is cut short, or larger than 16 MiB");
                   if (is_form)
                     return Refuse(response, 415, "send the file itself, and not a form");
                   try {
                     response.set_content(action(request, std::move(body)), "application/json");
                   } catch (const Api::NoSession& error) {
                     Refuse(response, 410, error.what());
                   } catch (const Error& error) {
                     Refuse(response, error.kind() == kBusy ? 429 : 400, error.what());
                   }
                 });
  }

 private:
  httplib::Server& server_;
  const Gate& gate_;
};

void AddRoutes(Router& router, Api& api) {
  router.File("/", "page.html", "text/html; charset=utf-8");
  router.File("/page\\.js", "page.js", "text/javascript; charset=utf-8");
  router.File("/page\\.css", "page.css", "text/css");
  // With an old secret, the page still needs words to say that there is no guidance.
  router.Post(
      "/api/words",
      [&](const Request& request, const std::string&) {
        return api.Words(request.get_param_value("language"),
                         request.get_header_value("Accept-Language"));
      },
      /*needs_secret=*/false);
  router.Post("/api/query", [&](const Request& request, const std::string& body) {
    return api.Query(body, request.get_param_value("language"));
  });
  router.Post("/api/see", [&](const Request& request, std::string body) {
    return api.See(std::move(body), request.get_param_value("language"));
  });
  router.Post("/api/sessions", [&](const Request&, const std::string&) { return api.Open(); });
  router.Post("/api/sessions/([0-9a-f]{32})/(frame|ask|close)",
              [&](const Request& request, std::string body) {
                const std::string id = request.matches[1], verb = request.matches[2];
                return verb == "frame" ? api.Frame(id, std::move(body))
                       : verb == "ask" ? api.Ask(id, body)
                                       : api.Close(id);
              });
}

void SetLimits(httplib::Server& server, int max_clients) {
  // A browser keeps up to six connections, and each has a thread.
  server.new_task_queue = [=] {
    return new httplib::ThreadPool(6 * (static_cast<size_t>(max_clients) + 1));
  };
  server.set_payload_max_length(kMaxBodyBytes);
  server.set_keep_alive_max_count(1000);
  server.set_tcp_nodelay(true);
  // The library's default would let a second server share the port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
  server.set_default_headers({{"Content-Security-Policy",
                               "default-src 'self'; img-src data:; frame-ancestors 'none'; "
                               "form-action 'none'; base-uri 'none'"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cache-Control", "no-store"}});
  server.set_error_handler([](const Request&, Response& response) {
    if (response.status == 404) Refuse(response, 404, "there is no such endpoint; each takes POST");
  });
  // The library's limit on size holds only for a plain body of known length.
  server.set_pre_routing_handler([](const Request& request, Response& response) {
    const bool is_plain = !request.has_header("Transfer-Encoding") &&
                          !request.has_header("Content-Encoding") &&
                          (request.method == "GET" || request.has_header("Content-Length"));
    if (!is_plain) Refuse(response, 411, "give a Content-Length, and no encoding");
    return is_plain ? httplib::Server::HandlerResponse::Unhandled
                    : httplib::Server::HandlerResponse::Handled;
  });
}

std::string InUrl(const std::string& host) {
  return host.find(':') == std::string::npos ? host : '[' + host + ']';
}

}  // namespace

void Serve(const ServerOptions& options, const std::function<ImageEngine()>& open,
           const std::function<void(const Listening&)>& announce) {
  if (options.port < 0 || options.port > 65'535) Fail(kBadOption, "`port` must be from 0 to 65535");
  if (options.max_clients < 1 || options.max_clients > 64)
    Fail(kBadOption, "`clients` must be from 1 to 64");
  if (options.certificate.empty() != options.key.empty())
    Fail(kBadOption, "give both `certificate` and `key`");
  const bool is_open = !IsLoopback(options.host);
  const bool is_secure = is_open || options.is_secure || !options.key.empty();
  Gate gate = {is_secure ? "https://" : "http://", is_secure ? NewSecret() : ""};
  const Certificate made = is_secure && options.key.empty() ? SelfSigned() : Certificate();
  const std::unique_ptr<httplib::Server> server =
      !is_secure ? std::make_unique<httplib::Server>()
      : made.key
          ? std::make_unique<httplib::SSLServer>(made.certificate.get(), made.key.get())
          : std::make_unique<httplib::SSLServer>(options.certificate.c_str(), options.key.c_str());
  if (!server->is_valid())
    Fail(kBadInput, "{} and {} are no certificate and its key, in PEM", options.certificate,
         options.key);

  const bool is_any = options.host == "0.0.0.0" || options.host == "::";
  const std::vector<std::string> addresses =
      is_open ? NetworkAddresses() : std::vector<std::string>();
  gate.names.insert(gate.names.end(), addresses.begin(), addresses.end());
  if (!is_any) gate.names.push_back(InUrl(options.host));
  SetLimits(*server, options.max_clients);
  const int port = options.port == 0 ? server->bind_to_any_port(options.host)
                   : server->bind_to_port(options.host, options.port) ? options.port
                                                                      : -1;
  if (port < 0)
    Fail(kSystem, "cannot listen on port {} of {}; choose another `port`", options.port,
         options.host);

  Api api(open(), options.max_clients);
  Router router(*server, gate);
  AddRoutes(router, api);
  std::signal(SIGPIPE, SIG_IGN);
  const std::string shown = !is_any             ? InUrl(options.host)
                            : addresses.empty() ? "127.0.0.1"
                                                : addresses[0];
  // A browser sends nothing that follows the #, so the secret is in no log.
  announce({fmt::format("{}{}:{}/{}", gate.scheme, shown, port, is_secure ? '#' + gate.secret : ""),
            made.fingerprint, is_secure});
  server->listen_after_bind();
  Fail(kSystem, "the server has stopped listening");
}

}  // namespace web
}  // namespace placegraph
