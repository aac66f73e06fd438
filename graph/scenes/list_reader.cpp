#include "graph/scenes/list_reader.hpp"

#include <algorithm>
#include <array>

#include "graph/base/fail.hpp"
#include "graph/names/languages.hpp"
#include "graph/names/suggest.hpp"

namespace placegraph {
namespace {

using Reading = NameResolver::Reading;
using MatchKind = NameResolver::Match::Kind;

using Senses = NameResolver::Senses;
using Readings = decltype(Senses::readings);
using Votes = std::array<float, 1 + kLanguages>;

// A reading with this coverage leaves no word unexplained.
constexpr float kWhole = 0.9F;
// Other languages and slips take some 0.1 ms a name, so this bounds the time of a list of nonsense.
constexpr size_t kMostPuzzles = 500;

// Without their endings, or in pieces, too many English words are words of other languages.
float VoteOf(const Readings& readings, size_t language) {
  const float coverage = readings[language].coverage;
  return language > 0 && readings[0].coverage == 1 && coverage < 1 ? 0 : coverage;
}

Reading Choose(const NameResolver& resolver, std::string_view name, const Senses& senses,
               const Votes& votes) {
  const Readings& readings = senses.readings;
  if (senses.is_own_name) return readings[0];
  const float most = std::ranges::max(votes);
  const auto is_of_list = [&](size_t language) {
    const float vote = VoteOf(readings, language);
    const bool stands_alone =
        language == 0 || vote == 1 || language > static_cast<size_t>(Language::kChinese);
    return votes[language] >= kWhole * most && (stands_alone || votes[language] - vote > 0.5F);
  };
  const auto merit = [&](size_t language) {
    const float vote = VoteOf(readings, language);
    const bool has_more = !readings[language].matches.empty() || readings[0].matches.empty();
    const bool counts =
        vote > 0 && (language == 0 || (has_more && (vote >= kWhole || is_of_list(language))));
    return counts ? std::pair(std::min(vote, kWhole), votes[language] + vote) : std::pair(0.F, 0.F);
  };
  size_t best = 0;
  for (size_t language = 1; language < readings.size(); ++language) {
    if (merit(language) > merit(best)) best = language;
  }
  Reading reading = readings[best];
  const bool is_stray = best > 0 && !is_of_list(best);
  const bool is_guess = !reading.matches.empty() && reading.matches[0].kind == MatchKind::kGuessed;
  if (reading.coverage < kWhole || (best == 0 && is_guess) || (is_stray && reading.coverage < 1)) {
    if (const auto match = resolver.FindSlip(name)) return {{*match}, 1};
  }
  for (NameResolver::Match& match : reading.matches) {
    if (is_stray) match.kind = MatchKind::kGuessed;
  }
  return reading;
}

bool ShareAScene(const Graph& graph, ObjectId a, ObjectId b) {
  return std::ranges::any_of(graph.objects[a].stated, [&](const StatedEdge& edge) {
    return graph.Chance(b, edge.scene) > 0;
  });
}

// A rare thing would decide the place alone. So if it was only guessed at past an unknown word,
// something else in the list must go with it.
void DropLoneGuesses(const NameResolver& resolver, std::span<Reading> readings) {
  for (Reading& reading : readings) {
    if (reading.coverage >= kWhole) continue;
    std::erase_if(reading.matches, [&](const NameResolver::Match& guess) {
      const auto supports = [&](const Reading& other) {
        return &other != &reading && !other.matches.empty() &&
               ShareAScene(resolver.graph(), guess.object, other.matches[0].object);
      };
      return !resolver.IsOftenCounted(guess.object) && std::ranges::none_of(readings, supports);
    });
  }
}

}  // namespace

std::vector<Reading> ReadList(const NameResolver& resolver,
                              std::span<const std::string_view> names) {
  std::vector<Reading> english;
  english.reserve(names.size());
  for (const std::string_view name : names) english.push_back(resolver.Read(name));
  if (std::ranges::all_of(english, [](const Reading& reading) { return reading.coverage == 1; }))
    return english;

  std::vector<std::shared_ptr<const Senses>> senses(std::min(names.size(), kMostPuzzles));
  Votes votes = {};
  for (size_t i = 0; i < senses.size(); ++i) {
    senses[i] = resolver.ReadInEveryLanguage(names[i]);
    for (size_t language = 0; language < votes.size(); ++language)
      votes[language] += VoteOf(senses[i]->readings, language);
  }
  for (size_t i = 0; i < senses.size(); ++i)
    english[i] = Choose(resolver, names[i], *senses[i], votes);
  DropLoneGuesses(resolver, std::span(english).first(senses.size()));
  return english;
}

NameResolver::Match ReadName(const NameResolver& resolver, std::string_view name) {
  const Reading reading = ReadList(resolver, std::array{name})[0];
  if (!reading.matches.empty()) return reading.matches[0];
  Fail(kNotFound, "the graph has no object \"{}\"{}", name,
       DidYouMean(resolver.SuggestObjects(name)));
}

}  // namespace placegraph
