#include "graph/explore/boost_graph.hpp"

namespace placegraph {

BoostGraph ToBoostGraph(const Graph& graph) {
  BoostGraph boost_graph(graph.scenes.size() + graph.objects.size());
  for (SceneId scene = 0; scene < graph.scenes.size(); ++scene) {
    boost_graph[scene] = {true, scene, graph.scenes[scene].name, graph.scenes[scene].images};
  }
  for (ObjectId object = 0; object < graph.objects.size(); ++object) {
    const ObjectNode& node = graph.objects[object];
    const Vertex vertex = ObjectVertex(graph, object);
    const std::vector<double> shares = graph.Shares(object);
    boost_graph[vertex] = {false, object, node.name, 0};
    for (size_t i = 0; i < node.edges.size(); ++i) {
      boost_graph[vertex].images += node.edges[i].images;
      boost::add_edge(node.edges[i].scene, vertex, {node.edges[i], object, shares[i]}, boost_graph);
    }
  }
  return boost_graph;
}

}  // namespace placegraph
