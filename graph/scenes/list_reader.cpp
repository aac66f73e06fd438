#include "graph/scenes/list_reader.hpp"

#include <algorithm>
#include <array>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/languages.hpp"
#include "graph/names/suggest.hpp"

namespace placegraph {
namespace {

using Reading = NameResolver::Reading;
using MatchKind = NameResolver::Match::Kind;
using Translations = NameResolver::Translations;
using Readings = decltype(Translations::readings);
using Votes = std::array<float, 1 + kLanguages>;

// A reading with this coverage leaves no word unexplained.
constexpr float kComplete = 0.9F;
// Translation and typo search take about 0.1 ms a name, so this bounds the time for a garbage list.
constexpr size_t kMaxTranslated = 500;

// Stemmed or split, too many English words match words of other languages.
float VoteOf(const Readings& readings, size_t language) {
  const float coverage = readings[language].coverage;
  return language > 0 && readings[0].coverage == 1 && coverage < 1 ? 0 : coverage;
}

Reading ChooseReading(const NameResolver& resolver, std::string_view name,
                      const Translations& translations, const Votes& votes) {
  const Readings& readings = translations.readings;
  if (translations.is_custom_name || (readings[0].has_denial && readings[0].coverage == 1))
    return readings[0];
  const float top_votes = std::ranges::max(votes);
  const auto is_list_language = [&](size_t language) {
    const float vote = VoteOf(readings, language);
    const bool stands_alone =
        language == 0 || vote == 1 || language > static_cast<size_t>(Language::kChinese);
    return votes[language] >= kComplete * top_votes &&
           (stands_alone || votes[language] - vote > 0.5F);
  };
  const auto rank = [&](size_t language) {
    const float vote = VoteOf(readings, language);
    const bool has_more = !readings[language].matches.empty() || readings[0].matches.empty();
    const bool counts =
        vote > 0 &&
        (language == 0 || (has_more && (vote >= kComplete || is_list_language(language))));
    return counts ? std::pair(std::min(vote, kComplete), votes[language] + vote)
                  : std::pair(0.F, 0.F);
  };
  size_t best = 0;
  for (size_t language = 1; language < readings.size(); ++language) {
    if (rank(language) > rank(best)) best = language;
  }
  Reading reading = readings[best];
  const bool is_other_language = best > 0 && !is_list_language(best);
  const bool is_guess = !reading.matches.empty() && reading.matches[0].kind == MatchKind::kGuessed;
  if (reading.coverage < kComplete || (best == 0 && is_guess) ||
      (is_other_language && reading.coverage < 1)) {
    if (const auto match = resolver.FindTypo(name)) return {{*match}, 1};
  }
  for (NameResolver::Match& match : reading.matches) {
    if (is_other_language) match.kind = MatchKind::kGuessed;
  }
  return reading;
}

bool ShareAScene(const Graph& graph, ObjectId a, ObjectId b) {
  return std::ranges::any_of(graph.objects[a].stated, [&](const StatedEdge& edge) {
    return graph.Chance(b, edge.scene) > 0;
  });
}

// A rare object would decide the scene alone. So a guess from a partly understood name is kept only
// if another object of the list shares a scene with it.
void DropUnsupportedGuesses(const NameResolver& resolver, std::span<Reading> readings) {
  for (Reading& reading : readings) {
    if (reading.coverage >= kComplete) continue;
    std::erase_if(reading.matches, [&](const NameResolver::Match& guess) {
      const auto supports = [&](const Reading& other) {
        return &other != &reading && !other.matches.empty() &&
               ShareAScene(resolver.graph(), guess.object, other.matches[0].object);
      };
      return !resolver.IsOftenCounted(guess.object) && std::ranges::none_of(readings, supports);
    });
  }
}

std::vector<Reading> ReadEach(const NameResolver& resolver,
                              std::span<const std::string_view> names) {
  std::vector<Reading> english;
  english.reserve(names.size());
  for (const std::string_view name : names) english.push_back(resolver.Read(name));
  return english;
}

std::vector<Reading> InListLanguage(const NameResolver& resolver,
                                    std::span<const std::string_view> names,
                                    std::vector<Reading> english) {
  if (std::ranges::all_of(english, [](const Reading& reading) { return reading.coverage == 1; }))
    return english;

  std::vector<std::shared_ptr<const Translations>> translations(
      std::min(names.size(), kMaxTranslated));
  Votes votes = {};
  for (size_t i = 0; i < translations.size(); ++i) {
    translations[i] = resolver.ReadInEveryLanguage(names[i]);
    for (size_t language = 0; language < votes.size(); ++language)
      votes[language] += VoteOf(translations[i]->readings, language);
  }
  for (size_t i = 0; i < translations.size(); ++i)
    english[i] = ChooseReading(resolver, names[i], *translations[i], votes);
  DropUnsupportedGuesses(resolver, std::span(english).first(translations.size()));
  return english;
}

// The parts of a name that has a denial, each with as much as that reaches.
std::vector<std::string> Clauses(const NameResolver& resolver, std::string_view name) {
  std::string text = ReplaceAll(ReplaceAll(std::string(name), " - ", ";"), ". ", ";");
  std::ranges::replace_if(
      text, [](char c) { return c == '(' || c == ')' || c == '!'; }, ';');
  std::vector<std::string> clauses;
  for (const std::string_view sentence : Split(text, ';')) {
    std::vector<Piece> pieces;
    for (const std::string_view piece : Split(sentence, ','))
      pieces.push_back({std::string(Trim(piece)), resolver.FindSame(piece).has_value(), true});
    for (std::span rest(pieces); !rest.empty();) {
      const size_t count = DenialLength(rest);
      std::string& clause = clauses.emplace_back();
      for (const Piece& piece : rest.first(count))
        clause += (clause.empty() ? "" : " ") + piece.text;
      rest = rest.subspan(count);
    }
  }
  std::erase(clauses, "");
  return clauses;
}

// A denial never reaches from one name of a list into the next.
std::vector<Reading> ReadWithDenials(const NameResolver& resolver,
                                     std::span<const std::string_view> names,
                                     std::span<const Reading> english) {
  std::vector<std::string> texts;
  std::vector<size_t> owners;
  for (size_t i = 0; i < names.size(); ++i) {
    for (std::string& clause :
         english[i].has_denial ? Clauses(resolver, names[i]) : std::vector{std::string(names[i])})
      texts.push_back(std::move(clause)), owners.push_back(i);
  }
  const std::vector<std::string_view> pieces(texts.begin(), texts.end());
  std::vector<Reading> readings(names.size(), {.coverage = 1, .names_nothing = true});
  auto owner = owners.begin();
  for (const Reading& piece : InListLanguage(resolver, pieces, ReadEach(resolver, pieces))) {
    Reading& whole = readings[*owner++];
    whole.matches.insert(whole.matches.end(), piece.matches.begin(), piece.matches.end());
    whole.coverage = std::min(whole.coverage, piece.coverage);
    whole.names_nothing = whole.names_nothing && piece.names_nothing;
  }
  return readings;
}

}  // namespace

std::vector<Reading> ReadList(const NameResolver& resolver,
                              std::span<const std::string_view> names) {
  std::vector<Reading> english = ReadEach(resolver, names);
  if (std::ranges::any_of(english, &Reading::has_denial))
    return ReadWithDenials(resolver, names, english);
  return InListLanguage(resolver, names, std::move(english));
}

NameResolver::Match ReadName(const NameResolver& resolver, std::string_view name) {
  const Reading reading = ReadList(resolver, std::array{name})[0];
  if (!reading.matches.empty()) return reading.matches[0];
  Fail(kNotFound, "the graph has no object \"{}\"{}", name,
       DidYouMean(resolver.SuggestObjects(name)));
}

std::optional<ObjectId> FindSameOrTranslated(const NameResolver& resolver, std::string_view name) {
  const auto matches = ReadList(resolver, std::array{name})[0].matches;
  const bool is_same =
      !matches.empty() &&
      (resolver.FindSame(name) ||
       (matches[0].kind != NameResolver::Match::Kind::kGuessed && !resolver.FindObject(name)));
  return is_same ? std::optional(matches[0].object) : std::nullopt;
}

}  // namespace placegraph
