#include "graph/signs/sign_query.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "graph/base/text.hpp"
#include "graph/names/languages.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph {
namespace {

using Term = SignMeaning::Term;

// Points and dashes stay, since 2.14 is not 214.
std::string PlainIdentifier(std::string_view word) {
  std::string plain;
  for (const char c : word.substr(0, word.find_last_not_of(",.)") + 1)) {
    if (c == '\xe2') plain += '-';  // Both the en dash and the minus sign start so.
    if (c > '(' && c <= '~') plain += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return plain;
}

// "b12" is "b" and 12.
std::optional<std::pair<std::string_view, unsigned>> SplitNumber(std::string_view word) {
  const size_t first = std::min(word.find_first_of("0123456789"), word.size());
  unsigned number = 0;
  const auto [end, error] = std::from_chars(word.data() + first, word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return std::pair(word.substr(0, first), number);
}

Term ToTerm(std::string_view word, bool is_plural) {
  if (word.find_first_of("0123456789") == std::string_view::npos) return {BareLetters(word)};
  Term term = {BareLetters(word), PlainIdentifier(word)};
  const std::vector<std::string_view> ends = Split(term.identifier, '-');
  if (ends.size() != 2) return term;
  const auto low = SplitNumber(ends[0]), high = SplitNumber(ends[1]);
  if (!low || !high || (!high->first.empty() && high->first != low->first)) return term;
  if (!is_plural && high->second >= (low->second >= 10 ? 10 * low->second : 100)) return term;
  return {term.letters, term.identifier, std::string(low->first), low->second, high->second};
}

bool Covers(const Term& written, const Term& wanted) {
  if (wanted.identifier.empty()) {
    const std::string &own = written.letters, &letters = wanted.letters;
    const bool is_unspaced = !letters.empty() && IsEastAsian(letters[0]);
    return own == letters || own == letters + 's' || own + 's' == letters ||
           (is_unspaced && own.find(letters) != std::string::npos);
  }
  const auto number = SplitNumber(wanted.identifier);
  return written.identifier == wanted.identifier ||
         (number && number->first == written.prefix && written.first <= number->second &&
          number->second <= written.last);
}

std::string WithoutFiller(std::string_view request) {
  constexpr std::array kFiller = {"where", "wheres",  "is",      "are", "the",
                                  "an",    "nearest", "closest", "next"};
  std::vector<std::string_view> words = Split(request, ' ');
  while (words.size() > 1 &&
         (words[0] == "a" || std::ranges::count(kFiller, BareLetters(words[0])) > 0))
    words.erase(words.begin());
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

std::vector<Term> ToTerms(std::string_view words, bool is_plural) {
  std::vector<Term> terms;
  for (const std::string_view word : Split(words, ' ')) terms.push_back(ToTerm(word, is_plural));
  return terms;
}

SignQuery::SignQuery(std::string_view request)
    : as_label(Normalised({.label = std::string(request)}).label) {
  const Writing wanted = ParseWriting(WithoutFiller(request));
  label = wanted.label;
  variant = wanted.variant;
  has_identifier = !wanted.identifier.empty();
  is_toilet = label.ends_with("toilet") || label == "accessibility" ||
              ParseWriting(request.substr(request.rfind(' ') + 1)).label.ends_with("toilet");
  terms = ToTerms(wanted.identifier + ' ' + wanted.detail, /*is_plural=*/false);
}

bool SignQuery::Matches(const SignMeaning& sign) const {
  if (as_label == sign.sign) return IsPictogram(as_label);
  const auto serves = [&](const std::string& own) {
    return own == label || ((label == "toilet" || own == "toilet") && JointLabel(label, own));
  };
  if (label.empty() ? terms.empty()
                    : !serves(sign.sign) && std::ranges::none_of(sign.topics, serves))
    return false;
  // A bare pictogram may be of any variant, as the runner is of an emergency exit.
  const bool may_be_any = sign.topics.empty() || sign.status == SignMeaning::Status::kClosed;
  if (!variant.empty() && !may_be_any && std::ranges::count(sign.topics, variant) == 0)
    return false;
  const bool is_bare_number = sign.sign == "number" && sign.words.empty() && has_identifier;
  return std::ranges::all_of(terms, [&](const Term& wanted) {
    return (is_bare_number && wanted.identifier.empty()) ||
           std::ranges::any_of(sign.terms, [&](const Term& own) { return Covers(own, wanted); });
  });
}

}  // namespace placegraph
