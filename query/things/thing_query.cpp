#include "query/things/thing_query.hpp"

#include <algorithm>
#include <cmath>

#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/map/ways.hpp"
#include "graph/names/name_embeddings.hpp"
#include "graph/names/rules.hpp"
#include "graph/scenes/list_reader.hpp"
#include "graph/scenes/views.hpp"
#include "graph/signs/sign_query.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph {
namespace embedded {
std::string_view ThingEmbeddings();
}  // namespace embedded

namespace {

constexpr float kLogitScale = 112.67F;  // The model's own.
// Fitted on a robot's frames, against what DETR finds in them.
constexpr float kEvenScore = 8, kSteepness = 1;

// The first row is the mean of the usual things, which the others have had taken away.
const NameEmbeddings& Things() {
  static const NameEmbeddings kThings(embedded::ThingEmbeddings());
  return kThings;
}

std::optional<std::vector<float>> RowOf(std::string_view name) {
  static const NameMap<size_t> kRows = [] {
    NameMap<size_t> rows;
    for (size_t row = 1; row < Things().names().size(); ++row)
      rows.emplace(SpellingKey(Things().names()[row]), row);
    return rows;
  }();
  const size_t* row = Find(kRows, SpellingKey(name));
  return row ? std::optional(Things().Row(*row)) : std::nullopt;
}

const std::vector<Rule>& ThingRules() {
  static const std::vector<Rule> kRules = ParseRules(embedded::Vocabulary("thing_words.txt"));
  return kRules;
}

// The first of a rule's words that is in `words`, which has a space at each end. Chinese, Japanese
// and Korean need no spaces.
std::optional<std::string> FindWord(const Rule& rule, const std::string& words) {
  std::vector<std::string_view> all = rule.items;
  if (rule.head != "unsure") all.push_back(rule.head);
  for (const std::string_view each : all) {
    std::string word =
        each[0] >= '\xe2' && each[0] <= '\xef' ? Words(each) : ' ' + Words(each) + ' ';
    if (words.find(word) != std::string::npos) return word;
  }
  return std::nullopt;
}

}  // namespace

bool CanBeSought(const NameResolver& resolver, std::string_view request) {
  const std::string words = ThingWords(request);
  const auto is_unsure = [&](const Rule& rule) {
    return rule.head == "unsure" && FindWord(rule, ' ' + words + ' ');
  };
  // A plain name claims only that the thing is there.
  if (BuiltinThing(resolver, request)) return true;
  const WayKind way = ParseWayKind(words);
  const Writing writing = ParseWriting(words);
  return !writing.is_denial && writing.mentions.empty() &&
         (way == WayKind::kUnknown || way == WayKind::kDoor) &&
         std::ranges::none_of(ThingRules(), is_unsure);
}

std::vector<std::string> WordsAndRivals(std::string_view request) {
  std::vector<std::string> all = {ThingWords(request)};
  const std::string words = ' ' + all[0] + ' ';
  for (const Rule& colour : ThingRules()) {
    const std::optional<std::string> word = FindWord(colour, words);
    if (!word || colour.head == "unsure" || all.size() > 1) continue;
    for (const Rule& other : ThingRules()) {
      if (other.head != "unsure" && other.head != colour.head)
        all.push_back(Words(ReplaceAll(words, *word, ' ' + std::string(other.head) + ' ')));
    }
  }
  return all;
}

std::string ThingWords(std::string_view request) { return Words(WithoutFiller(request)); }

std::optional<std::vector<float>> BuiltinThing(const NameResolver& resolver,
                                               std::string_view request) {
  const std::string words = ThingWords(request);
  if (auto row = RowOf(words)) return row;
  const std::optional<ObjectId> same = FindSameOrTranslated(resolver, words);
  return same ? RowOf(resolver.graph().objects[*same].name) : std::nullopt;
}

std::vector<float> ToThing(std::vector<float> caption) {
  std::ranges::transform(caption, Things().Row(0), caption.begin(), std::minus());
  return caption;
}

float ThingScore(std::span<const float> thing, std::span<const float> part) {
  // Grey and white, or red and orange, are close.
  constexpr float kMaxRivalLead = 1.2F;
  const float scale = kLogitScale / std::sqrt(Dot(part, part) + 1e-9F);
  const float own = scale * Dot(part, thing);
  float lead = 0;
  for (size_t at = part.size(); at + part.size() <= thing.size(); at += part.size())
    lead = std::max(lead, scale * Dot(part, thing.subspan(at)) - own);
  return lead > kMaxRivalLead ? std::min(own, kEvenScore) - lead : own;
}

double ChanceOfThing(float score) { return 1 / (1 + std::exp(kSteepness * (kEvenScore - score))); }

}  // namespace placegraph
