#include "graph/scenes/graph_builder.hpp"

#include <algorithm>
#include <numeric>

#include "graph/base/text.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {

GraphBuilder::GraphBuilder(const Thesaurus& thesaurus, const Graph& base)
    : thesaurus_(thesaurus), scenes_(base.scenes) {
  for (SceneId id = 0; id < scenes_.size(); ++id) scene_ids_[SceneKey(scenes_[id].name)] = id;
  for (const ObjectNode& object : base.objects) {
    AddObject(object.name);
    for (const Edge& edge : object.edges) AddEdge(object.name, edge);
    Group& group = groups_[thesaurus_.Meaning(object.name)];
    for (const StatedEdge& edge : object.stated) group.percents[edge.scene] = edge.percent;
    if (group.base_name.empty()) group.base_name = object.name;
    for (const std::string& spelling : object.spellings) group.instances_of_spelling[spelling];
  }
}

SceneId GraphBuilder::SceneNamed(const std::string& name) {
  const auto [known, is_new] = scene_ids_.try_emplace(SceneKey(name), scenes_.size());
  if (is_new) scenes_.push_back({name});
  return known->second;
}

SceneId GraphBuilder::AddScene(const std::string& name, uint64_t images) {
  const SceneId id = SceneNamed(name);
  scenes_[id].name = name;
  scenes_[id].images += images;
  return id;
}

// Null for a sign that says nothing of the place.
GraphBuilder::Group* GraphBuilder::GroupOf(const std::string& object, uint64_t instances) {
  const auto sign = ParseSign(object);
  if (sign && !HasNode(sign->label, sign->direction.empty())) return nullptr;
  const std::string& name = sign ? SignNode(sign->label) : object;
  Group*& group = group_of_name_[name];
  if (!group) group = &groups_[thesaurus_.Meaning(name)];
  group->instances_of_spelling[name] += instances;
  return group;
}

void GraphBuilder::AddEdge(const std::string& object, const Edge& edge) {
  Group* const group = GroupOf(object, edge.instances);
  if (!group) return;
  Edge& total = group->edges[edge.scene];
  total = {edge.scene, total.instances + edge.instances, total.images + edge.images};
}

void GraphBuilder::AddStatement(const Statement& statement) {
  Group* const group = GroupOf(statement.object, 0);
  if (!group) return;
  const SceneId scene = SceneNamed(statement.scene);
  group->percents[scene] = statement.percent;
  if (statement.percent == 0) group->percents.erase(scene);
}

void GraphBuilder::AddObject(const std::string& name) {
  groups_[thesaurus_.Meaning(name)].instances_of_spelling[name];
}

ObjectNode GraphBuilder::ToNode(const std::string& meaning, const Group& group) const {
  ObjectNode object = {.name = group.base_name};
  if (object.name.empty()) {
    const auto instances = [](const auto& spelling) { return spelling.second; };
    const auto& [commonest, count] =
        *std::ranges::max_element(group.instances_of_spelling, {}, instances);
    // A WordNet list such as "sofa, couch, lounge" goes by one name.
    const bool is_undecided = commonest.find(',') != std::string::npos ||
                              (count == 0 && group.instances_of_spelling.size() > 1);
    object.name = is_undecided ? thesaurus_.NameOf(meaning).value_or(commonest) : commonest;
  }
  for (const auto& [spelling, instances] : group.instances_of_spelling) {
    if (spelling != object.name) object.spellings.push_back(spelling);
  }
  for (const auto& [scene, edge] : group.edges) {
    // A base's objects that the user's aliases join, and signs with texts, may share images.
    const uint64_t images = std::clamp<uint64_t>(edge.images, 1, scenes_[scene].images);
    object.edges.push_back({scene, edge.instances, images});
  }
  for (const auto& [scene, percent] : group.percents) object.stated.push_back({scene, percent});
  return object;
}

Graph GraphBuilder::Build() const {
  std::vector<SceneId> order(scenes_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](SceneId id) -> const std::string& { return scenes_[id].name; });
  std::vector<bool> is_stated(scenes_.size());
  for (const auto& [meaning, group] : groups_) {
    for (const auto& [scene, percent] : group.percents) is_stated[scene] = true;
  }
  Graph graph;
  std::vector<SceneId> new_id(order.size());
  for (const SceneId id : order) {
    if (scenes_[id].images == 0 && !is_stated[id]) continue;
    new_id[id] = graph.scenes.size();
    graph.scenes.emplace_back(scenes_[id]).is_stated = is_stated[id];
  }
  for (const auto& [meaning, group] : groups_) {
    ObjectNode& object = graph.objects.emplace_back(ToNode(meaning, group));
    for (Edge& edge : object.edges) edge.scene = new_id[edge.scene];
    std::ranges::sort(object.edges, {}, &Edge::scene);
    for (StatedEdge& edge : object.stated) edge.scene = new_id[edge.scene];
    std::ranges::sort(object.stated, {}, &StatedEdge::scene);
  }
  std::ranges::sort(graph.objects, {}, &ObjectNode::name);
  return graph;
}

}  // namespace placegraph
