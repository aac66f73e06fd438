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
      kGuessed,  // Only some of the words match, or they have a typo.
    };
    ObjectId object;
    Kind kind;
  };

  // The objects that a name stands for. For a phrase, the first is its subject.
  struct Reading {
    std::vector<Match> matches;
    float coverage = 0;  // The share of the name that was understood, even if the graph lacks it.
    bool has_denial = false, names_nothing = false;  // As in a PhraseReading.
  };

  struct Translations {
    std::array<Reading, 1 + kLanguages> readings;  // In English, and then in each other language.
    bool is_custom_name = false;  // A name from the user's data that is not English.
  };

  explicit NameResolver(const Graph& graph, std::string_view user_rules = {});

  // The fast path of FindObject: a name exactly as it was ingested.
  std::optional<ObjectId> FindSpelling(std::string_view name) const {
    return by_spelling_.Find(name);
  }

  // Only another name of the same object.
  std::optional<ObjectId> FindSame(std::string_view name) const;

  // As English, or as the graph's own names. list_reader.hpp adds other languages and typos.
  Reading Read(std::string_view name) const;
  std::optional<Match> FindObject(std::string_view name) const;

  std::shared_ptr<const Translations> ReadInEveryLanguage(std::string_view name) const;

  // The common object that is one typo away, if there is just one.
  std::optional<Match> FindTypo(std::string_view name) const;

  bool IsOftenCounted(ObjectId object) const { return traits_[object].is_often_counted; }

  // In any spelling; FindScene also takes other names for it, such as "gym".
  std::optional<SceneId> FindExactScene(std::string_view name) const;
  std::optional<SceneId> FindScene(std::string_view name) const;

  // Throws kNotFound, with suggestions.
  SceneId Scene(std::string_view name) const;

  std::vector<std::string> SuggestObjects(std::string_view name) const;

  // `object`, and then the objects of the graph that it is a kind of, nearest first.
  std::vector<ObjectId> Categories(ObjectId object) const;

  bool IsSignNode(ObjectId object) const { return traits_[object].is_sign; }

  // Whether it is in view in almost any room, as walls, doors and lights are.
  bool IsBackground(ObjectId object) const { return traits_[object].is_background; }

  const Graph& graph() const { return graph_; }
  const Thesaurus& thesaurus() const { return meanings().thesaurus; }

 private:
  struct Traits {
    bool is_sign, is_often_counted, is_background;
  };

  // Built on first use: it is slow, and names that are spelled as the graph's do not need it.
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
  Reading ReadUncached(std::string_view name) const;

  // The objects that the mentions stand for, each once.
  Reading Resolve(const PhraseReading& phrase) const;

  bool IsEnglish(ObjectId object) const;
  bool IsCommon(ObjectId object) const;
  NameStatus StatusOf(std::string_view words) const;
  std::optional<Match> FindSignInWords(std::string_view words) const;
  std::optional<Match> FindMeaning(std::string_view meaning) const;

  // For names between slashes: "sofa/couch/lounge".
  std::optional<Match> FindAlternative(std::span<const std::string_view> names) const;

  const Graph& graph_;
  std::string user_rules_;
  NameIndex by_spelling_;
  mutable std::once_flag has_meanings_;
  mutable std::optional<Meanings> meanings_;
  NameMap<SceneId> scenes_;
  std::vector<Traits> traits_;
  Memo<Reading> readings_;
  Memo<Translations> translations_;
  Memo<std::optional<Match>> typos_;
};

}  // namespace placegraph
