#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "placegraph/see.hpp"

namespace placegraph {

// One listener's live stream: an ImageTracker, a guide and a SpeechQueue, behind JSON. It is all
// that `serve` and the C interface drive; docs/phone.md has the keys. Times are seconds on one
// clock. For one thread at a time. Link placegraph::session.
class Session {
 public:
  explicit Session(const ImageEngine& engine, bool live = true);
  ~Session();

  // Returns {"say": ..., "sight": ...}.
  std::string See(const ImageView& image, double t);

  // Takes an object such as {"to": "exit"} or {"spoken": 3}, and returns {"say": ...}. Throws
  // kBadOption or kNotFound. After a goal that is refused there is no guidance.
  std::string Ask(std::string_view json, double t);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace placegraph
