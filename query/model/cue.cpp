#include "query/model/cue.hpp"

#include <algorithm>
#include <array>

#include "graph/scenes/limits.hpp"

namespace placegraph {

float Strength(const Cue& cue) {
  constexpr uint32_t kMostCounted = 8;
  // 1 + ln(count) / 2.
  static constexpr std::array<float, kMostCounted + 1> kOfCount = {
      0, 1, 1.347F, 1.549F, 1.693F, 1.805F, 1.896F, 1.973F, 2.040F};
  return cue.is_sign ? 0 : cue.trust * kOfCount[std::min(cue.count, kMostCounted)];
}

void JoinCues(std::vector<Cue>& cues) {
  std::ranges::sort(cues, {}, &Cue::object);
  size_t size = 0;
  for (const Cue cue : cues) {
    if (size == 0 || cues[size - 1].object != cue.object) {
      cues[size++] = cue;
      continue;
    }
    Cue& joined = cues[size - 1];
    joined.count = std::min(joined.count + cue.count, kMaxCount);
    joined.trust = std::max(joined.trust, cue.trust);
  }
  cues.resize(size);
}

}  // namespace placegraph
