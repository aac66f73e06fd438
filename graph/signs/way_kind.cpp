#include "graph/signs/way_kind.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph {

WayKind ParseWayKind(std::string_view words) {
  const std::string plain = Words(words);
  const auto is_steps = [](std::string_view word) {
    return word.starts_with("stair") || word.starts_with("escalator") || IsWordForSteps(word);
  };
  const std::vector<std::string_view> labels = ParseWriting(plain).mentions;
  const auto names = [&](std::string_view label) { return std::ranges::count(labels, label) > 0; };
  if (std::ranges::any_of(Split(plain, ' '), is_steps) || names("stairs") || names("escalator"))
    return WayKind::kStairs;
  return plain == "elevator/interior" || names("lift") ? WayKind::kLift : WayKind::kOther;
}

}  // namespace placegraph
