#include "engine/cli/common/ignored_names.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "graph/base/text.hpp"
#include "graph/names/suggest.hpp"

namespace placegraph::cli {

void IgnoredNames::Note(const Answer& answer) {
  // Suggestions are slow, and nobody reads hundreds.
  constexpr size_t kMaxNoted = 50;
  for (const std::string& name : answer.ignored) {
    const std::lock_guard lock(mutex_);
    if (noted_.size() == kMaxNoted || !noted_.insert(name).second) continue;
    // The paper's method lists the look of a frame here, and that is no misspelling.
    const std::string note = fmt::format("ignoring \"{}\"{}", name,
                                         name == "look" ? "" : DidYouMean(engine_.Suggest(name)));
    std::fputs((Printable(note) + '\n').c_str(), stderr);
  }
  for (const Answer::Reading& reading : answer.read_as) {
    const std::lock_guard lock(mutex_);
    const std::string note = fmt::format("reading \"{}\" as {}", reading.name, reading.object);
    if (readings_.size() < kMaxNoted && readings_.insert(note).second)
      std::fputs((Printable(note) + '\n').c_str(), stderr);
  }
}

}  // namespace placegraph::cli
