#pragma once

#include <map>
#include <string>
#include <vector>

#include "graph/base/hash.hpp"
#include "graph/names/thesaurus.hpp"
#include "graph/scenes/graph.hpp"
#include "graph/scenes/statements.hpp"

namespace placegraph {

// Adds counts and statements to a base graph, which may be empty, joining the names that mean one
// thing. The result does not depend on the order of the edges.
class GraphBuilder {
 public:
  GraphBuilder(const Thesaurus& thesaurus, const Graph& base);

  // A scene of the base takes on the spelling given here.
  SceneId AddScene(const std::string& name, uint64_t images);
  void AddEdge(const std::string& object, const Edge& edge);

  // After the counts, whose spellings come first. A later statement replaces an earlier one.
  void AddStatement(const Statement& statement);

  // Adds a node with no edges.
  void AddObject(const std::string& name);

  Graph Build() const;

 private:
  struct Group {
    std::string base_name;
    std::map<std::string, uint64_t> instances_of_spelling;
    std::map<SceneId, Edge> edges;
    std::map<SceneId, uint32_t> percents;
  };

  SceneId SceneNamed(const std::string& name);
  Group* GroupOf(const std::string& object, uint64_t instances);
  ObjectNode ToNode(const std::string& meaning, const Group& group) const;

  const Thesaurus& thesaurus_;
  std::vector<SceneNode> scenes_;
  NameMap<SceneId> scene_ids_;
  std::map<std::string, Group> groups_;  // By meaning.
  NameMap<Group*> group_of_name_;
};

}  // namespace placegraph
