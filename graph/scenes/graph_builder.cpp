#include "graph/scenes/graph_builder.hpp"

#include <algorithm>
#include <numeric>

#include "graph/base/text.hpp"
#include "graph/names/sign_name.hpp"

namespace placegraph {

GraphBuilder::GraphBuilder(const Thesaurus& thesaurus, const Graph& base)
    : thesaurus_(thesaurus), scenes_(base.scenes) {
  for (SceneId id = 0; id < scenes_.size(); ++id) base_scenes_[SceneKey(scenes_[id].name)] = id;
  for (const ObjectNode& object : base.objects) {
    AddObject(object.name);
    for (const Edge& edge : object.edges) AddEdge(object.name, edge);
    Group& group = groups_[thesaurus_.Meaning(object.name)];
    if (group.base_name.empty()) group.base_name = object.name;
    for (const std::string& spelling : object.spellings) group.instances_of_spelling[spelling];
  }
}

SceneId GraphBuilder::AddScene(const std::string& name, uint64_t images) {
  const SceneId* known = Find(base_scenes_, SceneKey(name));
  const SceneId id = known ? *known : scenes_.size();
  if (!known) scenes_.emplace_back();
  scenes_[id].name = name;
  scenes_[id].images += images;
  return id;
}

void GraphBuilder::AddEdge(const std::string& object, const Edge& edge) {
  const auto sign = ParseSign(object);
  if (sign && !TellsOfPlace(*sign)) return;
  const std::string& name = sign ? SignNode(*sign) : object;
  Group*& group = group_of_name_[name];
  if (!group) group = &groups_[thesaurus_.Meaning(name)];
  group->instances_of_spelling[name] += edge.instances;
  Edge& total = group->edges[edge.scene];
  total = {edge.scene, total.instances + edge.instances, total.images + edge.images};
}

void GraphBuilder::AddObject(const std::string& name) {
  groups_[thesaurus_.Meaning(name)].instances_of_spelling[name];
}

ObjectNode GraphBuilder::Join(const std::string& meaning, const Group& group) const {
  ObjectNode object = {.name = group.base_name};
  if (object.name.empty()) {
    const auto instances = [](const auto& spelling) { return spelling.second; };
    object.name = std::ranges::max_element(group.instances_of_spelling, {}, instances)->first;
    // A WordNet list such as "sofa, couch, lounge" goes by one name.
    if (object.name.find(',') != std::string::npos) {
      object.name = std::string(thesaurus_.NameOf(meaning).value_or(object.name));
    }
  }
  for (const auto& [spelling, instances] : group.instances_of_spelling) {
    if (spelling != object.name) object.spellings.push_back(spelling);
  }
  for (const auto& [scene, edge] : group.edges) {
    // A base's objects that the user's aliases join, and signs with texts, may share images.
    const uint64_t images = std::clamp<uint64_t>(edge.images, 1, scenes_[scene].images);
    object.edges.push_back({scene, edge.instances, images});
  }
  return object;
}

Graph GraphBuilder::Build() const {
  std::vector<SceneId> order(scenes_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](SceneId id) -> const std::string& { return scenes_[id].name; });
  Graph graph;
  std::vector<SceneId> new_id(order.size());
  for (const SceneId id : order) {
    new_id[id] = graph.scenes.size();
    graph.scenes.push_back(scenes_[id]);
  }
  for (const auto& [meaning, group] : groups_) {
    ObjectNode& object = graph.objects.emplace_back(Join(meaning, group));
    for (Edge& edge : object.edges) edge.scene = new_id[edge.scene];
    std::ranges::sort(object.edges, {}, &Edge::scene);
  }
  std::ranges::sort(graph.objects, {}, &ObjectNode::name);
  return graph;
}

}  // namespace placegraph
