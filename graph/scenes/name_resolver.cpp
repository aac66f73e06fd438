#include "graph/scenes/name_resolver.hpp"

#include <algorithm>
#include <numeric>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/suggest.hpp"
#include "graph/scenes/hierarchy.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {
namespace {

using MatchKind = NameResolver::Match::Kind;

// In a large graph, a name in fewer images is often an annotation error.
constexpr uint64_t kCommonImages = 8;

std::vector<ObjectId> CommonestFirst(const Graph& graph) {
  std::vector<uint64_t> images;
  images.reserve(graph.objects.size());
  for (const ObjectNode& object : graph.objects) images.push_back(object.Images());
  std::vector<ObjectId> order(images.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](ObjectId id) { return images[id]; });
  return order;
}

bool NamesBackground(std::string_view name) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"wall", "floor", "ceiling", "door", "doorframe", "doorway", "window", "windowpane", "light",
       "ceilinglight", "lightswitch", "switch", "wallsocket", "outlet", "baseboard", "person"});
  std::string key = SpellingKey(name.substr(0, name.find(',')));
  if (key.ends_with('s')) key.pop_back();
  return std::ranges::find(kNames, key) != kNames.end();
}

}  // namespace

NameResolver::Meanings::Meanings(const Graph& graph, std::string_view user_rules)
    : thesaurus(user_rules) {
  if (!user_rules.empty()) standard.emplace();
  objects.reserve(graph.objects.size());
  for (const ObjectId id : CommonestFirst(graph)) {
    const std::string& name = graph.objects[id].name;
    const std::string meaning = thesaurus.Meaning(name);
    const auto [known, added] = objects.try_emplace(meaning, id);
    if (!added && IsRenamed(graph.objects[known->second].name) && !IsRenamed(name))
      known->second = id;
    for (const std::string& broader : thesaurus.Broader(meaning))
      commonest_kind.try_emplace(broader, id);
    // A list of synonyms that the thesaurus lacks is found by its first name.
    if (const size_t end = name.find_first_of(",/"); end != std::string::npos)
      commonest_kind.try_emplace(thesaurus.Meaning(name.substr(0, end)), id);
  }
}

NameResolver::NameResolver(const Graph& graph, std::string_view user_rules)
    : graph_(graph), user_rules_(user_rules) {
  const uint64_t common_images = std::min(kCommonImages, graph.Images() / 1000);
  size_t spellings = 0;
  for (const ObjectNode& object : graph.objects) {
    spellings += 1 + object.spellings.size();
    traits_.push_back(
        {IsSign(object.name), object.Images() >= common_images, NamesBackground(object.name)});
  }
  by_spelling_ = NameIndex(spellings);
  for (ObjectId id = 0; id < graph.objects.size(); ++id) {
    // The user's aliases win over the graph's own names.
    const auto add = [&](const std::string& name) {
      if (user_rules.empty() || !meanings().IsRenamed(name)) by_spelling_.Add(name, id);
    };
    add(graph.objects[id].name);
    std::ranges::for_each(graph.objects[id].spellings, add);
  }
  for (SceneId id = 0; id < graph.scenes.size(); ++id) {
    scenes_.try_emplace(SceneKey(graph.scenes[id].name), id);
  }
}

const NameResolver::Meanings& NameResolver::meanings() const {
  std::call_once(has_meanings_, [&] { meanings_.emplace(graph_, user_rules_); });
  return *meanings_;
}

bool NameResolver::IsCommon(ObjectId object) const {
  return !graph_.objects[object].stated.empty() || IsOftenCounted(object);
}

bool NameResolver::IsEnglish(ObjectId object) const {
  const ObjectNode& node = graph_.objects[object];
  return IsTranslated(node.name) || thesaurus().Knows(thesaurus().Meaning(node.name));
}

std::optional<NameResolver::Match> NameResolver::FindMeaning(std::string_view meaning) const {
  const Meanings& known = meanings();
  if (const ObjectId* id = Find(known.objects, meaning)) return Match{*id, MatchKind::kSame};
  if (const ObjectId* id = Find(known.commonest_kind, meaning))
    return Match{*id, MatchKind::kRelated};
  for (const std::string& broader : known.thesaurus.Broader(meaning)) {
    if (const ObjectId* id = Find(known.objects, broader)) return Match{*id, MatchKind::kRelated};
  }
  return std::nullopt;
}

std::optional<ObjectId> NameResolver::FindSame(std::string_view name) const {
  if (const auto object = FindSpelling(name)) return object;
  const ObjectId* id = Find(meanings().objects, thesaurus().Meaning(name));
  return id ? std::optional(*id) : std::nullopt;
}

std::optional<NameResolver::Match> NameResolver::FindAlternative(
    std::span<const std::string_view> names) const {
  if (names.empty()) return std::nullopt;
  const auto count_words = [](std::string_view name) { return Split(Words(name), ' ').size(); };
  const std::optional<Match> last = FindObject(names.back());
  for (const std::string_view name : names.first(names.size() - 1)) {
    const std::optional<Match> match = FindMeaning(thesaurus().Meaning(name));
    const bool agrees = match && last && match->object == last->object;
    // In "wall/floor lamp" the first is only half of a name.
    if (!match || (!agrees && count_words(name) < count_words(names.back()))) continue;
    return Match{match->object, agrees || !last ? MatchKind::kRelated : MatchKind::kGuessed};
  }
  return last ? std::optional(Match{last->object, std::max(last->kind, MatchKind::kRelated)})
              : last;
}

NameStatus NameResolver::StatusOf(std::string_view words) const {
  const std::string meaning = thesaurus().Meaning(words);
  const std::optional<Match> match = FindMeaning(meaning);
  if (!thesaurus().Knows(meaning) && !(match && IsCommon(match->object)))
    return NameStatus::kUnknown;
  const std::string_view full = thesaurus().NameOf(meaning).value_or("");
  return full.ends_with(' ' + std::string(words)) ? NameStatus::kShortForm : NameStatus::kKnown;
}

// "green exit sign".
std::optional<NameResolver::Match> NameResolver::FindSignInWords(std::string_view words) const {
  for (std::string_view rest = words.substr(0, words.rfind(' '));;) {
    if (const auto match = FindMeaning(thesaurus().Meaning("sign:" + std::string(rest))))
      return Match{match->object, MatchKind::kRelated};
    if (rest.find(' ') == std::string_view::npos) return std::nullopt;
    rest.remove_prefix(rest.find(' ') + 1);
  }
}

NameResolver::Reading NameResolver::Resolve(const PhraseReading& phrase) const {
  Reading reading = {{}, phrase.coverage, phrase.has_denial, phrase.names_nothing};
  for (const Mention& mention : phrase.mentions) {
    const std::optional<Match> match = FindMeaning(thesaurus().Meaning(mention.name));
    if (!match || std::ranges::count(reading.matches, match->object, &Match::object) > 0) continue;
    reading.matches.push_back(
        {match->object, mention.is_sure ? MatchKind::kRelated : MatchKind::kGuessed});
  }
  return reading;
}

NameResolver::Reading NameResolver::Read(std::string_view name) const {
  if (const auto object = FindSpelling(name)) return {{{*object, MatchKind::kSame}}, 1};
  return *readings_.Get(name, [&] { return ReadUncached(name); });
}

std::shared_ptr<const NameResolver::Translations> NameResolver::ReadInEveryLanguage(
    std::string_view name) const {
  return translations_.Get(name, [&] {
    Translations translations = {{Read(name)}};
    const std::vector<Match>& english = translations.readings[0].matches;
    translations.is_custom_name =
        !english.empty() && english[0].kind == MatchKind::kSame && !IsEnglish(english[0].object);
    for (size_t language = 0; language < kLanguages; ++language)
      translations.readings[1 + language] =
          Resolve(Translate(name, static_cast<Language>(language)));
    return translations;
  });
}

NameResolver::Reading NameResolver::ReadUncached(std::string_view name) const {
  const std::string meaning = thesaurus().Meaning(name);
  if (const auto match = FindMeaning(meaning)) {
    if (match->kind == MatchKind::kSame) return {{*match}, 1};
    // The graph has only a sink, and a "kitchen sink" says more.
    PhraseReading kind = {FieldsOfModifiers(name), 1};
    kind.mentions.insert(kind.mentions.begin(), {std::string(name), true});
    return kind.mentions.size() == 1 ? Reading{{*match}, 1} : Resolve(kind);
  }
  // "hot dog" is no dog, and "sign:men_toilet" no toilet.
  if (thesaurus().Knows(meaning) || IsSign(name)) return {{}, 1};

  const std::string words = Words(name);
  const bool is_sign = words.ends_with(" sign") || words.ends_with(" signs");
  PhraseReading phrase = ReadPhrase(name, [&](std::string_view some) { return StatusOf(some); });
  if (phrase.has_denial && !is_sign) return Resolve(phrase);
  if (const size_t comma = name.find(','); comma != std::string_view::npos) {
    // Only the first name is sure: later ones are often rare senses, as in "bicycle, wheel".
    const std::string first = thesaurus().Meaning(name.substr(0, comma));
    if (FindMeaning(first)) {
      PhraseReading listed = {.coverage = 1};
      for (const std::string_view piece : Split(name, ','))
        listed.mentions.push_back({std::string(piece), listed.mentions.empty()});
      return Resolve(listed);
    }
    if (thesaurus().Knows(first)) return {{}, 1};
  }
  // "hood (fume)".
  if (const size_t note = name.find('('); note != std::string_view::npos && name.ends_with(')')) {
    const std::string reordered =
        fmt::format("{} {}", name.substr(note + 1, name.size() - note - 2), name.substr(0, note));
    if (const auto match = FindMeaning(thesaurus().Meaning(reordered)))
      return {{{match->object, MatchKind::kRelated}}, 1};
  }
  if (name.find('/') != std::string_view::npos) {
    if (const auto match = FindAlternative(Split(name, '/'))) return {{*match}, 1};
  }
  if (const auto match = is_sign ? FindSignInWords(words) : std::nullopt) return {{*match}, 1};

  // A "pharmacy sign" is neither a plain signboard nor a pharmacy object.
  if (is_sign && !phrase.mentions.empty() && phrase.mentions[0].name.starts_with("sign"))
    phrase.mentions.resize(phrase.mentions[0].is_sure ? 1 : 0);
  return Resolve(phrase);
}

std::optional<NameResolver::Match> NameResolver::FindObject(std::string_view name) const {
  const Reading reading = Read(name);
  return reading.matches.empty() ? std::nullopt : std::optional(reading.matches[0]);
}

std::optional<NameResolver::Match> NameResolver::FindTypo(std::string_view name) const {
  // A shorter word may be an unknown word, and not a typo.
  constexpr size_t kLongEnough = 8;
  return *typos_.Get(name, [&]() -> std::optional<Match> {
    const std::string key = SpellingKey(name);
    std::optional<ObjectId> only;
    for (std::string& word : TypoCandidates(key)) {
      const ObjectId* id = Find(meanings().objects, thesaurus().MeaningOfKey(std::move(word)));
      if (!id || !IsCommon(*id)) continue;
      if (only && *only != *id) return std::nullopt;
      only = *id;
    }
    if (!only) return std::nullopt;
    return Match{*only, key.size() < kLongEnough ? MatchKind::kGuessed : MatchKind::kRelated};
  });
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

SceneId NameResolver::Scene(std::string_view name) const {
  if (const auto scene = FindScene(name)) return *scene;
  Fail(kNotFound, "the graph has no scene \"{}\"{}", name,
       DidYouMean(Suggest(name, NameViews(graph_.scenes))));
}

std::vector<std::string> NameResolver::SuggestObjects(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const ObjectId id : CommonestFirst(graph_)) {
    if (IsCommon(id)) names.emplace_back(graph_.objects[id].name);
  }
  for (const std::string& alias : thesaurus().aliases()) {
    if (alias.find(',') == std::string::npos &&
        meanings().objects.contains(thesaurus().Meaning(alias))) {
      names.emplace_back(alias);
    }
  }
  std::erase(names, name);
  return Suggest(name, names);
}

std::vector<ObjectId> NameResolver::Categories(ObjectId object) const {
  std::vector<ObjectId> objects = {object};
  for (const std::string& meaning :
       thesaurus().Broader(thesaurus().Meaning(graph_.objects[object].name))) {
    if (const ObjectId* id = Find(meanings().objects, meaning)) objects.push_back(*id);
  }
  return objects;
}

}  // namespace placegraph
