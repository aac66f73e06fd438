#pragma once

#include <stdexcept>
#include <string>

namespace placegraph {

// The one exception that placegraph throws. what() is a sentence for the user, and starts with the
// file and line at fault where there is one. It names an option as `option` or `option=value`.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    kBadInput,   // Data that is malformed, ambiguous or past a limit.
    kBadOption,  // A setting that is out of range, or that does not go with another.
    kNotFound,   // No such file, graph, scene or object.
    kDamaged,    // A graph, pack or model that is corrupt or from a newer release.
    kBusy,       // Another process is writing to the graph. Try again later.
    kSystem,     // The operating system refused: a full disk, no permission.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  Kind kind() const noexcept { return kind_; }

 private:
  Kind kind_;
};

}  // namespace placegraph
