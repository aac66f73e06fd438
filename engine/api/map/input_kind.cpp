#include "engine/api/map/input_kind.hpp"

#include <algorithm>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph {

bool IsWalk(std::span<const Record> sample) {
  // Fewer are too short for a walk, even at a frame a second.
  constexpr size_t kFewestFrames = 10;
  if (sample.size() < 2) return false;
  size_t timed = 0, close = 0, repeats = 0;
  for (size_t i = 1; i < sample.size(); ++i) {
    const Observation &last = sample[i - 1].observation, &next = sample[i].observation;
    const double step = next.t && last.t ? *next.t - *last.t : -1;
    timed += next.t ? 1 : 0;
    close += step >= 0 && step <= kLongestWalkStep ? 1 : 0;
    repeats +=
        std::ranges::equal(next.objects, last.objects, {}, &Object::name, &Object::name) ? 1 : 0;
  }
  const bool has_clock =
      2 * timed >= sample.size() && sample.front().observation.t != sample.back().observation.t;
  if (has_clock && 2 * close > timed) return true;
  // A camera's frames mostly repeat, but so do a hotel's rooms.
  if (sample.size() < kFewestFrames || 3 * repeats <= sample.size()) return false;
  const auto is_counted = [](const Observation& each) {
    return each.scene.empty() && (each.id.empty() || ParseInteger<uint64_t>(each.id));
  };
  const bool starts_at_one = ParseInteger<uint64_t>(sample[0].observation.id).value_or(0) <= 1;
  if (!has_clock && starts_at_one && std::ranges::all_of(sample, is_counted, &Record::observation))
    return true;
  Fail(kBadInput,
       "cannot tell whether these are rooms or the frames of a walk{}; say which, with `as=rooms` "
       "or `as=walk`",
       has_clock ? ", whose `t` must be in seconds" : "");
}

}  // namespace placegraph
