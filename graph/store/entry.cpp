#include "graph/store/entry.hpp"

#include <algorithm>

#include "graph/base/bytes.hpp"
#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/counts.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph {

Entry MakeEntry(Observation observation, uint64_t position) {
  observation.objects = Totals(observation.objects);
  const bool has_id = !observation.id.empty();
  const std::string scene = SceneKey(observation.scene);
  ByteWriter content;
  content.Text(observation.id);
  content.Text(scene);
  for (const Object& object : observation.objects) {
    content.Text(object.name);
    content.Number(object.count);
    content.Fixed(object.score);
  }
  if (!has_id || position > 0) content.Number(position);
  if (observation.t) content.Fixed(*observation.t);
  if (!observation.views.empty()) WriteViews(observation.views, content);

  Entry entry = {{}, position, !has_id, std::move(observation)};
  ByteWriter scene_hash;
  scene_hash.Fixed(Hash64(scene));
  std::ranges::copy(scene_hash.bytes() + Hash128(content.bytes()), entry.digest.begin());
  return entry;
}

Digest LegacyDigest(const Observation& observation, bool with_id) {
  return MakeEntry({with_id ? observation.id : "", observation.scene, observation.objects}, 0)
      .digest;
}

}  // namespace placegraph
