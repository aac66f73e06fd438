#pragma once

#include <boost/graph/adjacency_list.hpp>
#include <boost/range/iterator_range.hpp>

#include "graph/scenes/graph.hpp"

namespace placegraph {

struct BoostVertex {
  uint32_t id = 0;  // A SceneId or an ObjectId.
  std::string_view name;
  // A scene's images, or the images of any scene that show an object, with what tables are worth.
  double worth = 0;
};

// Its counts are 0 if it is only stated.
struct BoostEdge : Edge {
  ObjectId object = 0;
  double share = 0;     // C[o,s].
  double stated = 0;    // The share of the scene's images that a table gives it, or 0.
  double presence = 0;  // That, or the counted share if it is more.
};

// A Graph for Boost.Graph's algorithms: vertex s is scene s, and the objects follow the scenes.
using BoostGraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, BoostVertex, BoostEdge>;
using Vertex = BoostGraph::vertex_descriptor;

// The names point into `graph`, which must outlive the boost_graph.
BoostGraph ToBoostGraph(const Graph& graph);

inline Vertex ObjectVertex(const Graph& graph, ObjectId object) {
  return graph.scenes.size() + object;
}

// A scene's edges in order of object, or an object's in order of scene.
inline auto EdgesAt(const BoostGraph& boost_graph, Vertex vertex) {
  return boost::make_iterator_range(boost::out_edges(vertex, boost_graph));
}

}  // namespace placegraph
