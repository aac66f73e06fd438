#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "placegraph/frame.hpp"
#include "query/track/sign_watch.hpp"

namespace placegraph {

// Reads the signs of a stream five times a second, and carries them over the frames between.
class SignPace {
 public:
  struct Signs {
    std::vector<Sign> in_view;  // The last reading.
    // For a tracker, which would take one misreading in three frames for three witnesses. So
    // between readings it gets only what it already believes.
    std::vector<Sign> evidence;
  };

  // `seconds` have passed since the last frame. `read` reads this one.
  const Signs& Update(double seconds, const std::function<std::vector<Sign>()>& read);

 private:
  std::optional<double> age_;
  SignWatch watch_;
  Signs signs_;
  std::vector<Sign> believed_;
};

}  // namespace placegraph
