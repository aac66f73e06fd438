#include <fmt/core.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "graph/explore/export.hpp"
#include "graph/explore/links.hpp"
#include "graph/explore/matrix.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using doctest::Approx;

enum : SceneId { kBathroom, kKitchen, kYard };
enum : ObjectId { kSink, kStove, kTree, kWall };

Graph House() {
  return {{{"bathroom", 4}, {"kitchen", 10}, {"yard", 1}},
          {{"sink", {{kBathroom, 4, 4}, {kKitchen, 5, 5}}},
           {"stove", {{kKitchen, 8, 8}}},
           {"tree", {{kYard, 3, 1}}},
           {"wall", {{kBathroom, 8, 4}, {kKitchen, 30, 10}}}}};
}

template <typename Item, typename Id>
std::vector<uint32_t> Ids(const std::vector<Item>& items, Id id) {
  std::vector<uint32_t> ids(items.size());
  std::ranges::transform(items, ids.begin(), id);
  return ids;
}
using IdList = std::vector<uint32_t>;

Graph AnyGraph() {
  Graph graph;
  for (int i = *rc::gen::inRange(1, 7); i > 0; --i) {
    graph.scenes.push_back({fmt::format("{}", 9 - i), *rc::gen::inRange<uint64_t>(1, 30)});
  }
  for (int i = *rc::gen::inRange(0, 9); i > 0; --i) {
    ObjectNode object{fmt::format("{}", 9 - i)};
    for (SceneId scene = 0; scene < graph.scenes.size(); ++scene) {
      const auto images = *rc::gen::inRange<uint64_t>(0, graph.scenes[scene].images + 1);
      if (images > 0) object.edges.push_back({scene, images + *rc::gen::inRange(0, 9), images});
    }
    if (!object.edges.empty()) graph.objects.push_back(object);
  }
  return graph;
}

}  // namespace

TEST_CASE("where to look for a sink") {
  const auto links = Where(House(), kSink);
  REQUIRE(Ids(links, &Link::scene) == IdList{kBathroom, kKitchen});
  CHECK(links[0].elsewhere == Approx(5.0 / 11));
  CHECK(links[0].chance == Approx(69.0 / 99));
  CHECK(links[0].share == Approx(2.0 / 3));
  CHECK(links[1].chance == Approx(0.6));
}

TEST_CASE("a few lucky images do not outrank many") {
  const Graph graph{{{"attic", 1}, {"bar", 3}, {"kitchen", 600}, {"street", 9000}},
                    {{"kettle", {{0, 1, 1}, {1, 3, 3}, {2, 300, 300}}}}};
  CHECK(Ids(Where(graph, 0), &Link::scene) == IdList{2, 1, 0});
}

TEST_CASE("a wall is typical of a kitchen, and a stove tells it") {
  const Description kitchen = Describe(House(), kKitchen, 5);
  CHECK(kitchen.objects == 3);
  CHECK(Ids(kitchen.typical, &Link::object) == IdList{kWall, kStove, kSink});
  CHECK(Ids(kitchen.telling, &Link::object) == IdList{kStove});
  REQUIRE(Ids(kitchen.similar, &SimilarScene::scene) == IdList{kBathroom});
  // Over (sink, stove, wall): (0.2877, 0.5545, 0.1335) and (0.5754, 0, 0.1335).
  CHECK(kitchen.similar[0].similarity == Approx(0.4859).epsilon(1e-3));
  CHECK(kitchen.similar[0].shared == IdList{kSink, kWall});
  CHECK(Describe(House(), kKitchen, 1).typical.size() == 1);
  CHECK(Describe(House(), kYard, 5).similar.empty());
}

TEST_CASE("nothing tells the only scene") {
  const Description only = Describe({{{"hall", 2}}, {{"door", {{0, 2, 2}}}}}, 0, 5);
  CHECK(only.typical.size() == 1);
  CHECK(only.telling.empty());
}

TEST_CASE("a part keeps the figures of the whole") {
  const Part part = Select(House(), {kKitchen, kBathroom, kKitchen}, 1);
  CHECK(part.scenes == IdList{kBathroom, kKitchen});
  REQUIRE(part.objects == IdList{kSink, kStove});
  CHECK(part.links[0].share == Approx(2.0 / 3));
}

TEST_CASE("the rows of B, B' and C") {
  const IdList all{kBathroom, kKitchen, kYard};
  using Cells = std::vector<MatrixCell>;
  CHECK(MatrixRow(House(), Matrix::kInstances, kWall, all) == Cells{{0, 8}, {1, 30}});
  CHECK(MatrixRow(House(), Matrix::kPerImage, kWall, all) == Cells{{0, 2}, {1, 3}});
  CHECK(MatrixRow(House(), Matrix::kShares, kWall, all) == Cells{{0, 0.4}, {1, 0.6}});
  CHECK(MatrixRow(House(), Matrix::kShares, kWall, IdList{kKitchen, kYard}) == Cells{{0, 0.6}});
}

TEST_CASE("a CSV field is never a formula") {
  CHECK(CsvField("a \"b\",\nc-d") == "\"a \"\"b\"\",\nc-d\"");
  for (const std::string name : {"=1+1", "+1", "-1", "@A1", " =1", "\t=1", "'a"}) {
    CHECK(CsvField(name) == "\"'" + name + '"');
  }
  CHECK(CsvField("\r=1\x1b") == "\"\\x0d=1\\x1b\"");
}

TEST_CASE("a chance lies between the scene's rate and the others'") {
  CHECK(rc::check([] {
    const Graph graph = AnyGraph();
    RC_ASSERT(Select(graph).links.size() == graph.Edges());
    for (ObjectId object = 0; object < graph.objects.size(); ++object) {
      double shares = 0;
      double previous = 1;
      for (const Link& link : Where(graph, object)) {
        RC_ASSERT(link.chance >= std::min(graph.Presence(link), link.elsewhere) - 1e-12);
        RC_ASSERT(link.chance <= std::max(graph.Presence(link), link.elsewhere) + 1e-12);
        RC_ASSERT(link.chance <= std::exchange(previous, link.chance));
        shares += link.share;
      }
      RC_ASSERT(std::abs(shares - 1) < 1e-12);
    }
  }));
}

TEST_CASE("similarity is mutual, and a scene's twin is the most similar") {
  CHECK(rc::check([] {
    Graph graph = AnyGraph();
    const SceneId twin = graph.scenes.size();
    graph.scenes.push_back({"twin", graph.scenes[0].images});
    graph.objects.push_back({"wall", {{0, 1, 1}}});
    for (ObjectNode& object : graph.objects) {
      const Edge first = object.edges[0];
      if (first.scene == 0) object.edges.push_back({twin, first.instances, first.images});
    }
    const auto similar = Describe(graph, twin, 9).similar;
    RC_ASSERT(std::abs(similar.at(0).similarity - 1) < 1e-12);
    for (const SimilarScene& other : similar) {
      const auto back = Describe(graph, other.scene, 9).similar;
      const auto found = std::ranges::find(back, twin, &SimilarScene::scene);
      RC_ASSERT((found != back.end() && std::abs(found->similarity - other.similarity) < 1e-12));
    }
  }));
}

}  // namespace placegraph
