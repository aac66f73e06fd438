#include "query/model/cue.hpp"

#include <algorithm>
#include <array>

#include "graph/scenes/limits.hpp"

namespace placegraph {

float Strength(const Cue& cue) {
  constexpr uint32_t kMaxCounted = 8;
  // 1 + ln(count) / 2.
  static constexpr std::array<float, kMaxCounted + 1> kStrengthByCount = {
      0, 1, 1.347F, 1.549F, 1.693F, 1.805F, 1.896F, 1.973F, 2.040F};
  return cue.is_sign ? 0 : cue.trust * kStrengthByCount[std::min(cue.count, kMaxCounted)];
}

void MergeCues(std::vector<Cue>& cues) {
  // Files often list their names in order, each once.
  if (std::ranges::adjacent_find(cues, std::greater_equal(), &Cue::object) == cues.end()) return;
  std::ranges::sort(cues, {}, &Cue::object);
  size_t size = 0;
  for (const Cue cue : cues) {
    if (size == 0 || cues[size - 1].object != cue.object) {
      cues[size++] = cue;
      continue;
    }
    Cue& merged = cues[size - 1];
    merged.count = std::min(merged.count + cue.count, kMaxCount);
    merged.trust = std::max(merged.trust, cue.trust);
  }
  cues.resize(size);
}

}  // namespace placegraph
