#pragma once

#include <boost/graph/adjacency_list.hpp>
#include <boost/range/iterator_range.hpp>

#include "graph/explore/links.hpp"

namespace placegraph {

struct BoostVertex {
  // A scene's images, or the images of any scene that show an object. Tables count as some images.
  double images = 0;
};

// A Graph for Boost.Graph's algorithms: vertex s is scene s, and the objects follow the scenes.
using BoostGraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, BoostVertex, Link>;
using Vertex = BoostGraph::vertex_descriptor;

// The links' `elsewhere` and `chance` are left at 0.
BoostGraph ToBoostGraph(const Graph& graph);

inline Vertex ObjectVertex(const Graph& graph, ObjectId object) {
  return graph.scenes.size() + object;
}

// A scene's edges in order of object, or an object's in order of scene.
inline auto EdgesAt(const BoostGraph& boost_graph, Vertex vertex) {
  return boost::make_iterator_range(boost::out_edges(vertex, boost_graph));
}

}  // namespace placegraph
