#include "graph/signs/signposts.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "graph/base/text.hpp"
#include "graph/names/suggest.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/sign_query.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph {
namespace {

// A whole line of a wording, without the others.
constexpr double kOneLine = 0.3;
// The same words, but not letter for letter.
constexpr double kReworded = 0.9;

// "Lift", "Elevator" and the pictogram are one word, and so are "Track" and "Platform".
std::string Sense(const SignMeaning::Term& term) {
  if (!term.identifier.empty()) return term.identifier;
  if (!term.destination.empty()) return term.destination;
  const std::string label = term.letters.size() > 1 ? ParseWriting(term.letters).label : "";
  return label.empty() ? term.letters : label;
}

std::vector<std::string> SortedSet(std::vector<std::string> words) {
  std::erase(words, "");
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

std::vector<SignMeaning::Term> TermsOf(std::string text) {
  // Names are joined in many ways: "Wiehle-Reston", "Blue/Orange".
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_in_number = i > 0 && IsDigit(text[i - 1]) && HasDigit(text.substr(i + 1, 2));
    if (text[i] == '/' || text[i] == ',' ||
        (text[i] == '-' && !is_in_number && !HasDigit(text.substr(i + 1, 1))))
      text[i] = ' ';
  }
  std::vector<SignMeaning::Term> terms = ToTerms(text, /*is_written=*/false);
  std::erase_if(terms, IsFiller);
  return terms;
}

}  // namespace

std::vector<std::string> SensesOf(std::string text) {
  std::vector<std::string> words;
  for (const SignMeaning::Term& term : TermsOf(std::move(text)))
    words.push_back((term.is_excepted ? "except " : "") + Sense(term));
  return SortedSet(std::move(words));
}

std::vector<std::string> SensesOf(const SignMeaning& sign) {
  std::vector<std::string> words = SensesOf(sign.AllWriting());
  if (IsPictogram(sign.sign) && sign.topics.empty()) words.push_back(sign.sign);
  return SortedSet(std::move(words));
}

bool IsMeansOfAscent(std::string_view sense) { return IsOneOf(sense, "lift stairs escalator"); }

bool IsNoticeAbout(const std::vector<std::string>& notice, const std::vector<std::string>& way) {
  return !way.empty() && std::ranges::includes(notice, way) &&
         std::ranges::any_of(notice, IsMeansOfAscent) == std::ranges::any_of(way, IsMeansOfAscent);
}

bool IsFiller(const SignMeaning::Term& term) {
  return term.letters.empty() || IsGuidanceWord("filler", term.letters);
}

size_t Signposts::Add(const std::string& wording) {
  if (const size_t* known = Find(numbers_, wording)) return *known;
  Wording added = {SensesOf(wording), {}, BareLetters(wording)};
  const auto [entry, is_new] =
      numbers_.emplace(fmt::format("\n{} {}", added.words, added.letters), wordings_.size());
  const size_t number = entry->second;
  for (const SignMeaning::Term& term : TermsOf(wording)) senses_[term.letters] = Sense(term);
  if (is_new) {
    for (const std::string_view line : Split(wording, '/'))
      added.lines.push_back(SensesOf(std::string(line)));
    for (const std::string& word : added.words) ++uses_[word];
    wordings_.push_back(std::move(added));
  }
  return numbers_[wording] = number;
}

// The one word of the map's that it is a letter away from, or else itself.
std::string Signposts::Corrected(const std::string& word) const {
  constexpr size_t kShortest = 4, kLong = 12;
  if (uses_.contains(word) || word.size() < kShortest) return word;
  const auto digits = std::ranges::count_if(word, IsDigit);
  const size_t allowed = word.size() < kLong ? 1 : 2;
  Words near;
  for (const auto& [known, sense] : senses_) {
    const size_t gap = std::max(known.size(), word.size()) - std::min(known.size(), word.size());
    if (digits <= 1 && gap <= allowed && known.size() >= kShortest && !HasDigit(known) &&
        EditDistance(word, known) <= allowed)
      near.push_back(sense);
  }
  return SortedSet(near).size() == 1 ? near[0] : word;
}

std::vector<std::pair<size_t, double>> Signposts::Match(const SignMeaning& sign) const {
  Words words = SensesOf(sign);
  for (std::string& word : words) word = Corrected(word);
  words = SortedSet(std::move(words));
  // A word that few wordings have tells more.
  const auto weight = [&](const Words& some) {
    double sum = 0;
    for (const std::string& word : some)
      sum += std::log1p(static_cast<double>(wordings_.size()) /
                        static_cast<double>(*Find(uses_, word)));
    return sum;
  };
  const std::string letters = BareLetters(sign.AllWriting());
  std::vector<std::pair<size_t, double>> matches;
  for (size_t i = 0; i < wordings_.size() && !words.empty(); ++i) {
    const Wording& wording = wordings_[i];
    // A reader may lose the spaces. Between digits they matter.
    if (letters == wording.letters && (!HasDigit(letters) || words == wording.words)) {
      matches.emplace_back(i, 1);
    } else if (std::ranges::includes(wording.words, words)) {
      const bool has_line = std::ranges::any_of(wording.lines, [&](const Words& line) {
        return !line.empty() && std::ranges::includes(words, line);
      });
      matches.emplace_back(i,
                           kReworded * std::max(std::pow(weight(words) / weight(wording.words), 4),
                                                has_line ? kOneLine : 0));
    }
  }
  return matches;
}

}  // namespace placegraph
