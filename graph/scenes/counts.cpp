#include "graph/scenes/counts.hpp"

#include <algorithm>

#include "graph/base/bytes.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"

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

uint32_t Counts::Intern(const std::string& name) {
  if (const uint32_t* id = Find(ids_, name)) return *id;
  if (ids_.size() == kMaxObjectNames)
    Fail(kBadInput, "a graph holds at most {} object names", kMaxObjectNames);
  if (!name.empty()) ids_[name] = names_.size();
  names_.push_back(name);
  meanings_.push_back(
      meaning_ids_.try_emplace(thesaurus_.Meaning(name), meaning_ids_.size()).first->second);
  counted_.resize(meaning_ids_.size());
  return names_.size() - 1;
}

template <typename Visit>
void Counts::ForEachTally(const Observation& observation, Visit visit) {
  std::vector<uint32_t> ids;
  ids.reserve(observation.objects.size());
  for (const Object& object : observation.objects) ids.push_back(Intern(object.name));
  for (size_t i = 0; i < ids.size(); ++i) {
    visit(ids[i], observation.objects[i].count, counted_[meanings_[ids[i]]] ? 0 : 1);
    counted_[meanings_[ids[i]]] = true;
  }
  for (const uint32_t id : ids) counted_[meanings_[id]] = false;
}

void Counts::Add(const Observation& observation) {
  Scene& scene = scenes_[SceneKey(observation.scene)];
  if (scenes_.size() > kMaxScenes) Fail(kBadInput, "a graph holds at most {} scenes", kMaxScenes);
  if (scene.name.empty()) scene.name = Trim(observation.scene);
  ++scene.images;
  ForEachTally(observation, [&](uint32_t name, uint64_t instances, uint64_t images) {
    Tally& tally = scene.objects[name];
    tally = {tally.instances + instances, tally.images + images};
  });
}

void Counts::Remove(const Observation& observation) {
  const auto scene = scenes_.find(SceneKey(observation.scene));
  ByteReader::Expect(scene != scenes_.end());
  ForEachTally(observation, [&](uint32_t name, uint64_t instances, uint64_t images) {
    Tally& tally = scene->second.objects[name];
    ByteReader::Expect(tally.instances >= instances && tally.images >= images);
    tally = {tally.instances - instances, tally.images - images};
    if (tally.instances == 0) scene->second.objects.erase(name);
  });
  if (--scene->second.images == 0) scenes_.erase(scene);
}

void Counts::Clear() {
  for (auto& [key, scene] : scenes_) scene = {scene.name};
}

void Counts::DropEmptyScenes() {
  std::erase_if(scenes_, [](const auto& scene) { return scene.second.images == 0; });
}

const std::string& Counts::Name(uint64_t id) const {
  ByteReader::Expect(id < names_.size() && !names_[id].empty());
  return names_[id];
}

void Counts::AddTo(GraphBuilder& builder, uint64_t min_images) const {
  for (const auto& [key, scene] : scenes_) {
    if (scene.images < min_images) continue;
    const SceneId id = builder.AddScene(scene.name, scene.images);
    for (const auto& [name, tally] : scene.objects) {
      builder.AddEdge(names_[name], {id, tally.instances, tally.images});
    }
  }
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
  // A forgotten name must not stay in the file.
  for (size_t id = 0; id < names_.size(); ++id) names.Text(used[id] ? names_[id] : "");
  return names.bytes() + scenes.bytes();
}

Counts Counts::Decode(std::string_view bytes, std::string_view user_rules) {
  ByteReader reader(bytes);
  Counts counts(user_rules);
  for (size_t names = reader.Length(); names > 0; --names)
    counts.Intern(std::string(reader.Text()));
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
