#include "graph/scenes/name_resolver.hpp"

#include <algorithm>
#include <numeric>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/sign_name.hpp"
#include "graph/names/suggest.hpp"
#include "graph/scenes/hierarchy.hpp"

namespace placegraph {
namespace {

using MatchKind = NameResolver::Match::Kind;

std::vector<ObjectId> CommonestFirst(const Graph& graph) {
  std::vector<uint64_t> images;
  for (const ObjectNode& object : graph.objects) images.push_back(object.Images());
  std::vector<ObjectId> order(images.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](ObjectId id) { return images[id]; });
  return order;
}

}  // namespace

NameResolver::NameResolver(const Graph& graph, std::string_view user_rules)
    : graph_(graph), thesaurus_(user_rules) {
  size_t spellings = 0;
  for (const ObjectNode& object : graph.objects) {
    spellings += 1 + object.spellings.size();
    is_sign_.push_back(IsSign(object.name));
  }
  by_spelling_ = NameIndex(spellings);
  // The user's aliases win over the graph's own names.
  const auto standard = user_rules.empty() ? std::nullopt : std::optional(Thesaurus());
  const auto is_renamed = [&](std::string_view name) {
    return standard && standard->Meaning(name) != thesaurus_.Meaning(name);
  };
  by_meaning_.reserve(graph.objects.size());
  const std::vector<ObjectId> order = CommonestFirst(graph);
  for (const ObjectId id : order) {
    const ObjectNode& object = graph.objects[id];
    if (!is_renamed(object.name)) by_spelling_.Add(object.name, id);
    for (const std::string& spelling : object.spellings) {
      if (!is_renamed(spelling)) by_spelling_.Add(spelling, id);
    }
    const std::string meaning = thesaurus_.Meaning(object.name);
    const auto [known, added] = by_meaning_.try_emplace(meaning, id);
    if (!added && is_renamed(graph.objects[known->second].name) && !is_renamed(object.name))
      known->second = id;
    for (const std::string& broader : thesaurus_.Broader(meaning)) {
      commonest_kind_.try_emplace(broader, id);
    }
    // A list of synonyms that the thesaurus lacks answers to its first name.
    if (const size_t end = object.name.find_first_of(",/"); end != std::string::npos) {
      commonest_kind_.try_emplace(thesaurus_.Meaning(object.name.substr(0, end)), id);
    }
  }
  for (SceneId id = 0; id < graph.scenes.size(); ++id) {
    scenes_.try_emplace(SceneKey(graph.scenes[id].name), id);
  }
}

std::optional<NameResolver::Match> NameResolver::FindMeaning(std::string_view meaning) const {
  if (const ObjectId* id = Find(by_meaning_, meaning)) return Match{*id, MatchKind::kSame};
  if (const ObjectId* id = Find(commonest_kind_, meaning)) return Match{*id, MatchKind::kRelated};
  for (const std::string& broader : thesaurus_.Broader(meaning)) {
    if (const ObjectId* id = Find(by_meaning_, broader)) return Match{*id, MatchKind::kRelated};
  }
  return std::nullopt;
}

std::optional<NameResolver::Match> NameResolver::FindAlternative(
    std::span<const std::string_view> names) const {
  if (names.empty()) return std::nullopt;
  const auto count_words = [](std::string_view name) { return Split(Words(name), ' ').size(); };
  const std::optional<Match> last = FindObject(names.back());
  for (const std::string_view name : names.first(names.size() - 1)) {
    const std::optional<Match> match = FindMeaning(thesaurus_.Meaning(name));
    const bool agrees = match && last && match->object == last->object;
    // In "wall/floor lamp" the first is only half of a name.
    if (!match || (!agrees && count_words(name) < count_words(names.back()))) continue;
    return Match{match->object, agrees || !last ? MatchKind::kRelated : MatchKind::kGuessed};
  }
  return last ? std::optional(Match{last->object, std::max(last->kind, MatchKind::kRelated)})
              : last;
}

std::optional<NameResolver::Match> NameResolver::FindObject(std::string_view name) const {
  if (const auto match = FindSpelling(name)) return match;
  const std::string meaning = thesaurus_.Meaning(name);
  if (const auto match = FindMeaning(meaning)) return match;
  // "hot dog" is no dog, and "sign:men_toilet" no toilet.
  if (thesaurus_.Knows(meaning) || IsSign(name)) return std::nullopt;

  if (name.find(',') != std::string_view::npos) {
    // Only the first name is trusted: later ones are often rare senses, as in "bicycle, wheel".
    const auto match = FindMeaning(thesaurus_.Meaning(name.substr(0, name.find(','))));
    return match ? std::optional(Match{match->object, MatchKind::kRelated}) : std::nullopt;
  }

  if (name.find('/') != std::string_view::npos) {
    if (const auto match = FindAlternative(Split(name, '/'))) return match;
  }

  std::string words = Words(name);
  // "mouse (computer equipment)", "cabinet with doors": the noun comes before these.
  for (const std::string_view tail : {"(", " with ", " without ", " no ", " of ", " for "}) {
    words.resize(std::min(words.size(), words.find(tail)));
  }
  words.resize(words.find_last_not_of("0123456789 ") + 1);
  for (std::string_view rest = words; !rest.empty();) {
    if (const auto match = FindMeaning(thesaurus_.Meaning(rest))) {
      return Match{match->object, MatchKind::kGuessed};
    }
    if (thesaurus_.Knows(thesaurus_.Meaning(rest))) break;
    const size_t space = rest.rfind(' ');
    if (space != std::string_view::npos && (rest.ends_with(" sign") || rest.ends_with(" signs"))) {
      const auto match =
          FindMeaning(thesaurus_.Meaning("sign:" + std::string(rest.substr(0, space))));
      if (match) return Match{match->object, MatchKind::kRelated};
      // Any signboard would lose the word that matters in "pharmacy sign".
      if (rest.find(' ') == space) break;
    }
    rest.remove_prefix(std::min(rest.find(' '), rest.size() - 1) + 1);
  }
  return std::nullopt;
}

std::optional<SceneId> NameResolver::FindExactScene(std::string_view name) const {
  const SceneId* id = Find(scenes_, SceneKey(name));
  return id ? std::optional(*id) : std::nullopt;
}

std::optional<SceneId> NameResolver::FindScene(std::string_view name) const {
  if (const auto scene = FindExactScene(name)) return scene;
  for (const std::string& key : OtherSceneKeys(name)) {
    if (const SceneId* id = Find(scenes_, key)) return *id;
  }
  return std::nullopt;
}

ObjectId NameResolver::Object(std::string_view name) const {
  if (const auto match = FindObject(name)) return match->object;
  Fail(kNotFound, "the graph has no object \"{}\"{}", name, DidYouMean(SuggestObjects(name)));
}

SceneId NameResolver::Scene(std::string_view name) const {
  if (const auto scene = FindScene(name)) return *scene;
  std::vector<std::string_view> names;
  for (const SceneNode& scene : graph_.scenes) names.emplace_back(scene.name);
  Fail(kNotFound, "the graph has no scene \"{}\"{}", name, DidYouMean(Suggest(name, names)));
}

std::vector<std::string> NameResolver::SuggestObjects(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const ObjectId id : CommonestFirst(graph_)) names.emplace_back(graph_.objects[id].name);
  for (const std::string& alias : thesaurus_.aliases()) {
    if (alias.find(',') == std::string::npos && by_meaning_.contains(thesaurus_.Meaning(alias))) {
      names.emplace_back(alias);
    }
  }
  return Suggest(name, names);
}

std::vector<ObjectId> NameResolver::Broader(ObjectId object) const {
  std::vector<ObjectId> objects;
  for (const std::string& meaning :
       thesaurus_.Broader(thesaurus_.Meaning(graph_.objects[object].name))) {
    if (const ObjectId* id = Find(by_meaning_, meaning)) objects.push_back(*id);
  }
  return objects;
}

}  // namespace placegraph
