#include "graph/store/entry.hpp"

#include "graph/base/bytes.hpp"
#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/counts.hpp"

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
  if (!has_id) content.Number(position);

  Entry entry = {{}, has_id ? 0 : position, !has_id, std::move(observation)};
  ByteWriter of_scene;
  of_scene.Fixed(Hash64(scene));
  (of_scene.bytes() + Hash128(content.bytes())).copy(entry.digest.data(), entry.digest.size());
  return entry;
}

}  // namespace placegraph
