#include <unistd.h>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"
#include "engine/web/access.hpp"
#include "engine/web/server.hpp"

namespace placegraph::cli {
namespace {

class ServeCommand : public Command {
 public:
  Options Declare() override {
    return Options{
               {"--host", &server_.host,
                "Listen here; 0.0.0.0 lets a phone in, by TLS and a secret (default: 127.0.0.1)",
                "ADDRESS"},
               {"--port", &server_.port, "0 takes any that is free (default: 8731)", "N"},
               {"--secure", &server_.is_secure,
                "Use TLS and a secret on loopback too, as for a tunnel"},
               {"--certificate", &server_.certificate,
                "For TLS (default: one is made, which browsers warn of)", "PEM"},
               {"--key", &server_.key, "That certificate's key", "PEM"},
               {"--clients", &server_.max_clients,
                "How many cameras may be on at once (default: 4)", "N"},
               MapOption(&map_)} +
           models_.Declare() + engine_.Declare();
  }

  int Run() override {
    const auto open = [&] { return models_.Open({.engine = WithMap(engine_.Get(), map_, {})}); };
    web::Serve(server_, open, [](const web::Listening& listening) {
      PrintLine("Open " + listening.url);
      if (listening.has_secret && isatty(STDOUT_FILENO) != 0) Print(web::QrCode(listening.url));
      if (!listening.fingerprint.empty())
        PrintLine("The browser will warn of the certificate. Its SHA-256 is " +
                  listening.fingerprint);
      Flush();
    });
    return 0;
  }

 private:
  web::ServerOptions server_;
  std::string map_;
  ModelArguments models_;
  EngineArguments engine_;
};

}  // namespace

std::unique_ptr<Command> MakeServe() { return std::make_unique<ServeCommand>(); }

}  // namespace placegraph::cli
