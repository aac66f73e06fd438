#include "graph/explore/links.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "graph/explore/boost_graph.hpp"

namespace placegraph {
namespace {

// The other scenes act as a prior worth this many images, so that one image out of one
// does not outrank 200 out of 600.
constexpr double kPriorImages = 5;
constexpr double kDistinctiveRatio = 2;
constexpr size_t kSharedObjects = 3;

// Keeps the `top` items of highest score. Ties stay in order, which is that of their names.
template <typename Item, typename Score>
void KeepBest(std::vector<Item>& items, size_t top, Score score) {
  std::ranges::stable_sort(items, std::greater<>(), score);
  items.resize(std::min(top, items.size()));
}

template <typename Id>
void SortUnique(std::vector<Id>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

class LinkFinder {
 public:
  explicit LinkFinder(const Graph& graph)
      : graph_(graph),
        boost_graph_(ToBoostGraph(graph)),
        images_(static_cast<double>(graph.EffectiveImages())) {}

  std::vector<Link> LinksAt(Vertex vertex) const {
    std::vector<Link> links;
    for (const auto at : EdgesAt(boost_graph_, vertex)) {
      Link& link = links.emplace_back(boost_graph_[at]);
      const double here = boost_graph_[link.scene].images;
      const double others = std::max(0.0, ImagesWith(link.object) - link.presence * here);
      link.elsewhere = images_ > here ? others / (images_ - here) : 0;
      const auto images = static_cast<double>(graph_.scenes[link.scene].images);
      const double counted = (static_cast<double>(link.images) + kPriorImages * link.elsewhere) /
                             (images + kPriorImages);
      link.chance = std::max(link.images > 0 ? counted : 0, link.stated);
    }
    return links;
  }

  // The object's term of the Kullback-Leibler divergence of this scene from all others. Half an
  // image is added, so that an object seen nowhere else does not score infinity.
  double Distinctiveness(const Link& link) const {
    const double others = images_ - boost_graph_[link.scene].images;
    const double elsewhere = (link.elsewhere * others + 0.5) / (others + 1);
    const double here = link.presence;
    return others > 0 ? here * std::log(here / elsewhere) : here;
  }

  // The cosine between scenes, summed over the paths scene - object - scene.
  std::vector<SimilarScene> Similar(SceneId scene, size_t top) const {
    std::vector<double> products(graph_.scenes.size());
    for (const auto out : EdgesAt(boost_graph_, scene)) {
      const double weight = Weight(boost_graph_[out]);
      for (const auto back : EdgesAt(boost_graph_, boost::target(out, boost_graph_))) {
        products[boost::target(back, boost_graph_)] += weight * Weight(boost_graph_[back]);
      }
    }
    std::vector<SimilarScene> similar;
    for (SceneId other = 0; other < products.size(); ++other) {
      if (other == scene || products[other] == 0) continue;
      const double cosine = products[other] / std::sqrt(products[scene] * SquaredLength(other));
      similar.push_back({other, std::min(1.0, cosine)});
    }
    KeepBest(similar, top, &SimilarScene::similarity);
    for (SimilarScene& other : similar) other.shared = Shared(scene, other.scene);
    return similar;
  }

 private:
  // The images of any scene that show the object.
  double ImagesWith(ObjectId object) const {
    return boost_graph_[ObjectVertex(graph_, object)].images;
  }

  // Presence, weighted by rarity: that two rooms both have walls says little.
  double Weight(const Link& edge) const {
    return edge.presence * std::log((images_ + 1) / ImagesWith(edge.object));
  }

  double SquaredLength(SceneId scene) const {
    double sum = 0;
    for (const auto edge : EdgesAt(boost_graph_, scene))
      sum += std::pow(Weight(boost_graph_[edge]), 2);
    return sum;
  }

  std::vector<ObjectId> Shared(SceneId scene, SceneId other) const {
    using Term = std::pair<ObjectId, double>;
    std::vector<Term> terms;
    const auto ours = EdgesAt(boost_graph_, scene);
    auto our = ours.begin();
    for (const auto their : EdgesAt(boost_graph_, other)) {
      const ObjectId object = boost_graph_[their].object;
      while (our != ours.end() && boost_graph_[*our].object < object) ++our;
      if (our == ours.end() || boost_graph_[*our].object != object) continue;
      terms.emplace_back(object, Weight(boost_graph_[*our]) * Weight(boost_graph_[their]));
    }
    KeepBest(terms, kSharedObjects, &Term::second);
    std::vector<ObjectId> shared(terms.size());
    std::ranges::transform(terms, shared.begin(), &Term::first);
    return shared;
  }

  const Graph& graph_;
  BoostGraph boost_graph_;
  double images_;
};

}  // namespace

std::vector<Link> Where(const Graph& graph, ObjectId object) {
  std::vector<Link> links = LinkFinder(graph).LinksAt(ObjectVertex(graph, object));
  // Stated percentages often tie. The scene with more images then comes first.
  KeepBest(links, links.size(), [&](const Link& link) {
    return std::pair(link.chance, link.stated > 0 ? graph.scenes[link.scene].images : 0);
  });
  return links;
}

Description Describe(const Graph& graph, SceneId scene, size_t top) {
  const LinkFinder finder(graph);
  const std::vector<Link> links = finder.LinksAt(scene);
  Description description{links.size(), links, {}, finder.Similar(scene, top)};
  KeepBest(description.typical, top,
           [](const Link& link) { return std::pair(link.presence, link.instances); });
  if (graph.scenes.size() == 1) return description;
  for (const Link& link : links) {
    if (link.presence >= kDistinctiveRatio * link.elsewhere) description.telling.push_back(link);
  }
  KeepBest(description.telling, top,
           [&](const Link& link) { return finder.Distinctiveness(link); });
  return description;
}

Part Select(const Graph& graph, std::vector<SceneId> scenes, size_t top) {
  if (scenes.empty()) {
    scenes.resize(graph.scenes.size());
    std::iota(scenes.begin(), scenes.end(), 0);
  }
  SortUnique(scenes);
  const LinkFinder finder(graph);
  Part part{std::move(scenes)};
  for (const SceneId scene : part.scenes) {
    std::vector<Link> links = finder.LinksAt(scene);
    if (top > 0) {
      KeepBest(links, top, [&](const Link& link) { return finder.Distinctiveness(link); });
      std::ranges::sort(links, {}, &Link::object);
    }
    for (const Link& link : links) part.objects.push_back(part.links.emplace_back(link).object);
  }
  SortUnique(part.objects);
  return part;
}

}  // namespace placegraph
