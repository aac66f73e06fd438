#include "query/guide/closures.hpp"

#include <algorithm>

#include "graph/map/ways.hpp"
#include "graph/signs/signposts.hpp"

namespace placegraph {
namespace {

// With any that is about as near, and with all the parts of each.
void AddNearestRide(const std::vector<std::string>& senses, const WayGraph& graph, size_t place,
                    std::set<size_t>& closed) {
  constexpr double kNearMetres = 40, kAsNearMetres = 5;
  const std::vector<Building::Connection>& ways = graph.building.connections;
  const Paths near(graph, place, [](size_t, size_t) { return Paths::Passage::kOpen; });
  std::vector<double> distances(ways.size(), INFINITY);
  for (size_t end = 0; end < graph.arcs.size(); ++end) {
    for (const Arc& arc : graph.arcs[end]) {
      const std::string_view kind = NameOf(KindOf(ways[arc.way]));
      if (near.Length(end) < kNearMetres && IsMeansOfAscent(kind) &&
          std::ranges::count(senses, kind) > 0)
        distances[arc.way] = std::min(distances[arc.way], near.Length(end));
    }
  }
  const double nearest = distances.empty() ? INFINITY : std::ranges::min(distances);
  std::set<std::string> ids;
  for (size_t i = 0; i < ways.size(); ++i) {
    if (distances[i] < nearest + kAsNearMetres) closed.insert(i), ids.insert(ways[i].id);
  }
  for (size_t i = 0; i < ways.size(); ++i) {
    if (!ways[i].id.empty() && ids.contains(ways[i].id)) closed.insert(i);
  }
}

}  // namespace

std::set<size_t> WaysClosedBy(const SignMeaning& notice, const WayGraph& graph,
                              const Locator& locator, std::optional<size_t> place) {
  const std::vector<std::string> senses = SensesOf(notice);
  // The longest name wins: "Exit to Market Street closed" leaves the way to the "Exit" open.
  std::vector<const Arc*> named;
  bool is_named_apart = false;
  for (size_t from = 0; from < graph.arcs.size(); ++from) {
    for (const Locator::Post& post : locator.PostsIn(from)) {
      if (!post.arc) continue;
      const auto own = SensesOf(
          graph.building.connections[post.arc->way].signposts[post.arc->is_forward ? 0 : 1]);
      if (!IsNoticeAbout(senses, own) || !(IsNamedApart(own) || (from == place && !is_named_apart)))
        continue;
      if (IsNamedApart(own) && !is_named_apart) named.clear(), is_named_apart = true;
      named.push_back(post.arc);
    }
  }
  std::set<size_t> closed;
  for (const Arc* arc : named) {
    closed.insert(arc->way);
    if (!IsMeansOfAscent(NameOf(KindOf(graph.building.connections[arc->way]))))
      AddNearestRide(senses, graph, arc->to, closed);
  }
  if (named.empty() && place) AddNearestRide(senses, graph, *place, closed);
  return closed;
}

}  // namespace placegraph
