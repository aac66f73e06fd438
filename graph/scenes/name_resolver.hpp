#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/base/hash.hpp"
#include "graph/names/name_index.hpp"
#include "graph/names/thesaurus.hpp"
#include "graph/scenes/graph.hpp"

namespace placegraph {

// The one place where names become a graph's objects and scenes. The graph must outlive it.
class NameResolver {
 public:
  struct Match {
    enum class Kind {
      kSame,     // Another name of the object.
      kRelated,  // A kind of it, or what it is a kind of.
      kGuessed,  // Only the name's last words match: "straight chair".
    };
    ObjectId object;
    Kind kind;
  };

  explicit NameResolver(const Graph& graph, std::string_view user_rules = {});

  // The quick first step of FindObject: a name exactly as it was ingested.
  std::optional<Match> FindSpelling(std::string_view name) const {
    const std::optional<ObjectId> id = by_spelling_.Find(name);
    return id ? std::optional(Match{*id, Match::Kind::kSame}) : std::nullopt;
  }

  std::optional<Match> FindObject(std::string_view name) const;

  // In any spelling; FindScene also takes other names for it, such as "gym".
  std::optional<SceneId> FindExactScene(std::string_view name) const;
  std::optional<SceneId> FindScene(std::string_view name) const;

  // These throw kNotFound, with suggestions.
  ObjectId Object(std::string_view name) const;
  SceneId Scene(std::string_view name) const;

  std::vector<std::string> SuggestObjects(std::string_view name) const;

  // The objects of the graph that `object` is a kind of, nearest first.
  std::vector<ObjectId> Broader(ObjectId object) const;

  bool IsSignNode(ObjectId object) const { return is_sign_[object]; }

  const Graph& graph() const { return graph_; }

 private:
  std::optional<Match> FindMeaning(std::string_view meaning) const;

  // Of names that stand between slashes: "sofa/couch/lounge".
  std::optional<Match> FindAlternative(std::span<const std::string_view> names) const;

  const Graph& graph_;
  Thesaurus thesaurus_;
  NameIndex by_spelling_;
  NameMap<ObjectId> by_meaning_;
  NameMap<ObjectId> commonest_kind_;  // For meanings that the graph has only kinds of.
  NameMap<SceneId> scenes_;
  std::vector<bool> is_sign_;
};

}  // namespace placegraph
