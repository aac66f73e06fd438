#include "graph/explore/boost_graph.hpp"

#include <algorithm>

namespace placegraph {

BoostGraph ToBoostGraph(const Graph& graph) {
  BoostGraph boost_graph(graph.scenes.size() + graph.objects.size());
  for (SceneId scene = 0; scene < graph.scenes.size(); ++scene) {
    boost_graph[scene] = {scene, graph.scenes[scene].name,
                          static_cast<double>(graph.scenes[scene].EffectiveImages())};
  }
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const ObjectNode& node = graph.objects[object];
    const Vertex vertex = ObjectVertex(graph, object);
    const std::vector<double> shares = graph.Shares(object);
    boost_graph[vertex] = {object, node.name, 0};
    size_t counted = 0;
    for (const Occurrence occurrence : graph.Occurrences(object)) {
      const SceneId scene = occurrence.scene;
      BoostEdge edge = {{scene}, object, 0, node.PercentIn(scene) / 100.0};
      if (counted < node.edges.size() && node.edges[counted].scene == scene) {
        edge = {node.edges[counted], object, shares[counted], edge.stated,
                graph.Presence(node.edges[counted])};
        ++counted;
      }
      edge.presence = std::max(edge.presence, edge.stated);
      boost_graph[vertex].worth += edge.presence * boost_graph[scene].worth;
      boost::add_edge(scene, vertex, edge, boost_graph);
    }
  }
  return boost_graph;
}

}  // namespace placegraph
