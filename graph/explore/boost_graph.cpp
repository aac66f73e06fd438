#include "graph/explore/boost_graph.hpp"

#include <algorithm>

namespace placegraph {

BoostGraph ToBoostGraph(const Graph& graph) {
  BoostGraph boost_graph(graph.scenes.size() + graph.objects.size());
  for (SceneId scene = 0; scene < graph.scenes.size(); ++scene) {
    boost_graph[scene].images = static_cast<double>(graph.scenes[scene].EffectiveImages());
  }
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const ObjectNode& node = graph.objects[object];
    const Vertex vertex = ObjectVertex(graph, object);
    const std::vector<double> shares = graph.Shares(object);
    size_t counted = 0;
    for (const Occurrence occurrence : graph.Occurrences(object)) {
      const SceneId scene = occurrence.scene;
      Link link = {{scene}, object};
      if (counted < node.edges.size() && node.edges[counted].scene == scene) {
        link = {node.edges[counted], object, shares[counted]};
        link.presence = graph.Presence(node.edges[counted++]);
      }
      link.stated = node.PercentIn(scene) / 100.0;
      link.presence = std::max(link.presence, link.stated);
      boost_graph[vertex].images += link.presence * boost_graph[scene].images;
      boost::add_edge(scene, vertex, link, boost_graph);
    }
  }
  return boost_graph;
}

}  // namespace placegraph
