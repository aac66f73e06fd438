#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/runtime/hub/download.hpp"

namespace placegraph::hub {

// How one HTTP request ended, if not all that it asked for came.
struct Setback {
  enum Kind { kRefused, kUnreachable, kBusy, kBroken, kStalled };

  Kind kind = kRefused;
  std::string cause;
  long wait_seconds = 0;  // As the server asks.
};

// The least data per stall timeout: 70 kB a second for `see`.
inline constexpr long kMinBytes = 700'000;

// Asks once for the request's bytes, from the one numbered `from` on.
std::optional<Setback> Transfer(const Request& request, uint64_t from,
                                const std::function<void(std::string_view)>& receive);

}  // namespace placegraph::hub
