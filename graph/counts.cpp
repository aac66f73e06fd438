#include "graph/counts.hpp"

#include <algorithm>

#include "graph/bytes.hpp"
#include "graph/graph_builder.hpp"
#include "graph/limits.hpp"
#include "graph/text.hpp"

namespace placegraph {

std::vector<Object> Totals(const std::vector<Object>& objects) {
  std::vector<const Object*> sorted;
  sorted.reserve(objects.size());
  for (const Object& object : objects) {
    if (object.count > 0) sorted.push_back(&object);
  }
  std::ranges::sort(sorted, {}, [](const Object* object) { return Trim(object->name); });
  std::vector<Object> totals;
  totals.reserve(sorted.size());
  for (const Object* object : sorted) {
    const std::string_view name = Trim(object->name);
    if (name.empty()) continue;
    if (totals.empty() || totals.back().name != name) {
      totals.push_back({std::string(name), object->count, object->score});
      continue;
    }
    totals.back().count += object->count;
    totals.back().score = std::max(totals.back().score, object->score);
    CheckObject(totals.back());
  }
  return totals;
}

void Counts::Add(const Observation& observation) {
  Scene& scene = scenes_[SceneKey(observation.scene)];
  if (scenes_.size() > kMaxScenes) Fail(kBadInput, "a graph holds at most {} scenes", kMaxScenes);
  if (scene.images++ == 0) scene.name = Trim(observation.scene);
  for (const Object& object : observation.objects) {
    const auto [entry, added] = ids_.try_emplace(object.name, names_.size());
    if (added) names_.push_back(object.name);
    if (ids_.size() > kMaxObjectNames) {
      Fail(kBadInput, "a graph holds at most {} object names", kMaxObjectNames);
    }
    Tally& tally = scene.objects[entry->second];
    tally.instances += object.count;
    ++tally.images;
  }
}

void Counts::Remove(const Observation& observation) {
  const auto scene = scenes_.find(SceneKey(observation.scene));
  ByteReader::Expect(scene != scenes_.end());
  for (const Object& object : observation.objects) {
    const auto tally = scene->second.objects.find(NameId(object.name));
    ByteReader::Expect(tally != scene->second.objects.end());
    tally->second.instances -= object.count;
    if (--tally->second.images == 0) scene->second.objects.erase(tally);
  }
  if (--scene->second.images == 0) scenes_.erase(scene);
}

const std::string& Counts::Name(uint64_t id) const {
  ByteReader::Expect(id < names_.size() && !names_[id].empty());
  return names_[id];
}

Graph Counts::ToGraph(const Lexicon& lexicon, const Graph& base, uint64_t min_images) const {
  GraphBuilder builder(lexicon, base);
  for (const auto& [key, scene] : scenes_) {
    if (scene.images < min_images) continue;
    const SceneId id = builder.AddScene(scene.name, scene.images);
    for (const auto& [name, tally] : scene.objects) {
      builder.AddEdge(names_[name], {id, tally.instances, tally.images});
    }
  }
  return builder.Build();
}

std::string Counts::Encode() const {
  std::vector<bool> used(names_.size());
  ByteWriter scenes;
  scenes.Number(scenes_.size());
  for (const auto& [key, scene] : scenes_) {
    scenes.Text(scene.name);
    scenes.Number(scene.images);
    scenes.Number(scene.objects.size());
    for (const auto& [name, tally] : std::map(scene.objects.begin(), scene.objects.end())) {
      used[name] = true;
      for (const uint64_t number : {uint64_t{name}, tally.instances, tally.images}) {
        scenes.Number(number);
      }
    }
  }
  ByteWriter names;
  names.Number(names_.size());
  // What was forgotten leaves no name behind.
  for (size_t id = 0; id < names_.size(); ++id) names.Text(used[id] ? names_[id] : "");
  return names.bytes() + scenes.bytes();
}

Counts Counts::Decode(std::string_view bytes) {
  ByteReader reader(bytes);
  Counts counts;
  counts.names_.resize(reader.Length());
  for (uint32_t id = 0; id < counts.names_.size(); ++id) {
    counts.names_[id] = reader.Text();
    if (!counts.names_[id].empty()) counts.ids_[counts.names_[id]] = id;
  }
  for (size_t scenes = reader.Length(); scenes > 0; --scenes) {
    const std::string_view name = reader.Text();
    Scene& scene = counts.scenes_[SceneKey(name)];
    scene.name = name;
    scene.images = reader.Number();
    for (size_t objects = reader.Length(); objects > 0; --objects) {
      const uint32_t id = counts.NameId(counts.Name(reader.Number()));
      scene.objects[id] = {reader.Number(), reader.Number()};
    }
  }
  return counts;
}

}  // namespace placegraph
