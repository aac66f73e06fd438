#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "placegraph/session.hpp"

namespace placegraph::web {

// What the endpoints of docs/phone.md do. Each returns JSON, and throws kBusy for what is dropped.
// Any number of threads may use one.
class Api {
 public:
  Api(ImageEngine engine, size_t max_clients)
      : engine_(std::move(engine)), max_clients_(max_clients) {}

  // `asked` is a language; if it is empty, the engine's or else the browser's is taken.
  std::string Words(const std::string& asked, const std::string& accepted) const;
  std::string Query(const std::string& objects, const std::string& language);
  std::string See(std::string file, const std::string& language);

  std::string Open();
  std::string Close(const std::string& id);
  std::string Frame(const std::string& id, std::string file);
  std::string Ask(const std::string& id, const std::string& request);

  struct NoSession : Error {
    NoSession() : Error(Kind::kNotFound, "there is no such session; open another") {}
  };

 private:
  struct Client {
    explicit Client(const ImageEngine& engine) : session(engine) {}

    std::mutex has_frame, guard;
    Session session;
    double frame_at = -1, used_at = 0;  // Under `has_frame`, and under the Api's guard.
    bool was_used = false;              // Under the Api's guard.
  };

  double Now() const;
  std::shared_ptr<Client> Find(const std::string& id);

  ImageEngine engine_;
  size_t max_clients_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex guard_, has_photograph_, has_list_;
  std::map<std::string, std::shared_ptr<Client>> clients_;
};

}  // namespace placegraph::web
