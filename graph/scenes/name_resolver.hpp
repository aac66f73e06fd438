#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/base/hash.hpp"
#include "graph/base/memo.hpp"
#include "graph/names/languages.hpp"
#include "graph/names/name_index.hpp"
#include "graph/names/phrase.hpp"
#include "graph/names/thesaurus.hpp"
#include "graph/scenes/graph.hpp"

namespace placegraph {

// The one place where names become a graph's objects and scenes. The graph must outlive it.
class NameResolver {
 public:
  struct Match {
    enum class Kind {
      kSame,     // Another name of the object.
      kRelated,  // A kind of it, what it is a kind of, or its name in a phrase or another language.
      kGuessed,  // Only some of the words match, or they have a slip.
    };
    ObjectId object;
    Kind kind;
  };

  // The objects that a name stands for. A phrase may speak of several, and the first is its
  // subject.
  struct Reading {
    std::vector<Match> matches;
    float coverage = 0;  // The share of the name that was understood, even if the graph lacks it.
  };

  struct Senses {
    std::array<Reading, 1 + kLanguages> readings;  // In English, and then in each other language.
    bool is_own_name = false;                      // The user's, and no English word.
  };

  explicit NameResolver(const Graph& graph, std::string_view user_rules = {});

  // The quick first step of FindObject: a name exactly as it was ingested.
  std::optional<Match> FindSpelling(std::string_view name) const {
    const std::optional<ObjectId> id = by_spelling_.Find(name);
    return id ? std::optional(Match{*id, Match::Kind::kSame}) : std::nullopt;
  }

  // Only another name of the same object.
  std::optional<ObjectId> FindSame(std::string_view name) const;

  // As English, or as the graph's own names. list_reader.hpp adds other languages and slips.
  Reading Read(std::string_view name) const;
  std::optional<Match> FindObject(std::string_view name) const;

  std::shared_ptr<const Senses> ReadInEveryLanguage(std::string_view name) const;

  // The everyday object that the name is a slip for, if there is just one.
  std::optional<Match> FindSlip(std::string_view name) const;

  bool IsOftenCounted(ObjectId object) const {
    return graph_.objects[object].Images() >= everyday_images_;
  }

  // In any spelling; FindScene also takes other names for it, such as "gym".
  std::optional<SceneId> FindExactScene(std::string_view name) const;
  std::optional<SceneId> FindScene(std::string_view name) const;

  // Throws kNotFound, with suggestions.
  SceneId Scene(std::string_view name) const;

  std::vector<std::string> SuggestObjects(std::string_view name) const;

  // The objects of the graph that `object` is a kind of, nearest first.
  std::vector<ObjectId> Broader(ObjectId object) const;

  bool IsSignNode(ObjectId object) const { return is_sign_[object]; }

  // Whether it is in view in almost any room, as walls, doors and lights are.
  bool IsBackground(ObjectId object) const;

  const Graph& graph() const { return graph_; }
  const Thesaurus& thesaurus() const { return meanings().thesaurus; }

 private:
  // Slow to make, and names that are spelled as the graph's need none of it.
  struct Meanings {
    Meanings(const Graph& graph, std::string_view user_rules);

    Thesaurus thesaurus;
    NameMap<ObjectId> objects;
    NameMap<ObjectId> commonest_kind;   // For meanings that the graph has only kinds of.
    std::optional<Thesaurus> standard;  // Without the user's rules, if there are any.

    bool IsRenamed(std::string_view name) const {
      return standard && standard->Meaning(name) != thesaurus.Meaning(name);
    }
  };

  const Meanings& meanings() const;
  Reading ReadAfresh(std::string_view name) const;

  // The objects that the mentions stand for, each once.
  Reading Resolve(const PhraseReading& phrase) const;

  bool IsEnglish(ObjectId object) const;
  bool IsEveryday(ObjectId object) const;
  Familiarity FamiliarityOf(std::string_view words) const;
  std::optional<Match> FindSignInWords(std::string_view words) const;
  std::optional<Match> FindMeaning(std::string_view meaning) const;

  // Of names that stand between slashes: "sofa/couch/lounge".
  std::optional<Match> FindAlternative(std::span<const std::string_view> names) const;

  const Graph& graph_;
  std::string user_rules_;
  uint64_t everyday_images_;
  NameIndex by_spelling_;
  mutable std::once_flag has_meanings_;
  mutable std::optional<Meanings> meanings_;
  NameMap<SceneId> scenes_;
  std::vector<bool> is_sign_;
  Memo<Reading> readings_;
  Memo<Senses> senses_;
  Memo<std::optional<Match>> slips_;
};

}  // namespace placegraph
