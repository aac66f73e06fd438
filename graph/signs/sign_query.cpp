#include "graph/signs/sign_query.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/names/languages.hpp"
#include "graph/names/rules.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph {
namespace {

using Term = SignMeaning::Term;

// Points and dashes between digits stay, since 2.14 is not 214. But "B-204" is "b204".
std::string PlainIdentifier(std::string_view word) {
  const std::string text = ReplaceAll(ReplaceAll(std::string(word), "\u2013", "-"), "\u2212", "-");
  std::string plain;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find_first_of("-./", at), text.size());
    plain += BareLetters(std::string_view(text).substr(at, end - at));
    const bool parts_numbers = (plain.empty() || IsDigit(plain.back())) && end + 1 < text.size();
    if (parts_numbers && HasDigit(text.substr(end))) plain += text[end];
    at = end + 1;
  }
  return plain;
}

// "b12" is "b" and 12, and "2.14" is "2." and 14.
std::optional<std::pair<std::string_view, unsigned>> SplitNumber(std::string_view word) {
  const size_t first = word.find_last_not_of("0123456789") + 1;
  const std::optional<unsigned> number = ParseInteger<unsigned>(word.substr(first));
  return number ? std::optional(std::pair(word.substr(0, first), *number)) : std::nullopt;
}

// "2-114" is one room, unless it follows a plural or its ends have a prefix.
void SetRange(Term& term, bool is_plural) {
  const std::string_view text = term.identifier;
  for (size_t dash = 0; (dash = text.find('-', dash + 1)) != std::string_view::npos;) {
    const auto low = SplitNumber(text.substr(0, dash)), high = SplitNumber(text.substr(dash + 1));
    if (!low || !high ||
        high->first != (high->first.empty() && !HasDigit(low->first) ? "" : low->first))
      continue;
    const bool is_near = high->second < (low->second >= 10 ? 10 * low->second : 100);
    if (!is_plural && !is_near && high->first.empty()) continue;
    term.prefix = low->first, term.first = low->second, term.last = high->second;
  }
}

// By the BareLetters of a name in data/vocabulary/destinations.txt. Empty if it has none.
std::string_view DestinationOf(std::string_view letters) {
  static const NameMap<std::string_view> kTable = [] {
    NameMap<std::string_view> table;
    for (const Rule& rule : ParseRules(embedded::Vocabulary("destinations.txt"))) {
      for (const std::string_view name : rule.items) table[BareLetters(name)] = rule.head;
    }
    return table;
  }();
  const std::string_view* found = Find(kTable, letters);
  if (!found && letters.ends_with('s')) found = Find(kTable, letters.substr(0, letters.size() - 1));
  return found ? *found : "";
}

// The longest name wins, so a "waiting room" is no "room".
void NameDestinations(std::span<Term> terms) {
  constexpr size_t kLongestName = 3;
  for (size_t count = 0; !terms.empty(); terms = terms.subspan(std::max<size_t>(count, 1))) {
    for (count = std::min(terms.size(), kLongestName); count > 0; --count) {
      std::string letters;
      for (const Term& term : terms.first(count)) letters += term.letters;
      const std::string_view destination = DestinationOf(letters);
      for (Term& term : terms.first(count)) term.destination = destination;
      if (!destination.empty()) break;
    }
  }
}

bool Covers(const Term& written, const Term& wanted) {
  if (wanted.identifier.empty()) {
    const std::string &own = written.letters, &letters = wanted.letters;
    const bool is_unspaced = !letters.empty() && IsEastAsian(letters[0]);
    return own == letters || own == letters + 's' || own + 's' == letters ||
           (!wanted.destination.empty() && wanted.destination == written.destination) ||
           (is_unspaced && own.find(letters) != std::string::npos);
  }
  const auto number = SplitNumber(wanted.identifier);
  return written.identifier == wanted.identifier ||
         (number && number->first == written.prefix && written.first <= number->second &&
          number->second <= written.last);
}

}  // namespace

std::string WithoutFiller(std::string_view request) {
  constexpr std::array kFiller = {"where", "wheres",  "is",      "are",  "the",
                                  "an",    "nearest", "closest", "next", "my"};
  std::vector<std::string_view> words = Split(request, ' ');
  while (words.size() > 1 &&
         (words[0] == "a" || std::ranges::count(kFiller, BareLetters(words[0])) > 0))
    words.erase(words.begin());
  return fmt::format("{}", fmt::join(words, " "));
}

bool IsGuidanceWord(std::string_view list, std::string_view letters) {
  static const NameMap<std::set<std::string, std::less<>>> kLists = [] {
    NameMap<std::set<std::string, std::less<>>> lists;
    for (const Rule& rule : ParseRules(embedded::Vocabulary("guidance.txt"))) {
      for (const std::string_view word : rule.items)
        lists[std::string(rule.head)].insert(BareLetters(word));
    }
    return lists;
  }();
  return Find(kLists, list)->contains(letters);
}

std::vector<Term> ToTerms(std::string_view words, bool is_written) {
  const std::vector<std::string> tokens = Tokens(words);
  const bool is_plural = is_written && std::ranges::any_of(tokens, [](const std::string& token) {
                           return !HasDigit(token) && BareLetters(token).ends_with('s');
                         });
  std::vector<Term> terms;
  const size_t first_excepted = FirstExcepted(tokens);
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string& token = tokens[at];
    const bool is_measure = is_written && at + 1 < tokens.size() && IsUnit(tokens[at + 1]);
    const auto add = [&](std::string_view word) {
      Term& term = terms.emplace_back(
          Term{BareLetters(word), HasDigit(word) && !is_measure ? PlainIdentifier(word) : ""});
      term.is_excepted = at >= first_excepted;
      SetRange(term, is_plural);
    };
    const bool is_wing = at + 1 < tokens.size() && token.size() <= 2 && DisplayWidth(token) == 1 &&
                         !HasDigit(token) && !BareLetters(token).empty() &&
                         IsDigit(tokens[at + 1][0]);
    if (!is_wing || is_written) add(token);
    if (is_wing) add(token + tokens[at + 1]);
    if (is_wing && !is_written) ++at;
    if (!is_written || !HasDigit(token) || token.find_first_of("/,&") == std::string::npos)
      continue;
    const std::string list = ReplaceAll(ReplaceAll(token, ",", "/"), "&", "/");
    for (const std::string_view each : Split(list, '/')) add(each);
  }
  NameDestinations(terms);
  std::string_view last;
  for (Term& term : terms) {
    if (!term.destination.empty()) last = term.destination;
    if (!term.identifier.empty()) term.counts = last;
  }
  return terms;
}

std::string NamedDestination(std::string_view words) {
  for (const Term& term : ToTerms(words, /*is_written=*/true)) {
    if (!term.destination.empty()) return term.destination;
  }
  return "";
}

SignQuery::SignQuery(std::string_view request)
    : as_label(Normalised({.label = std::string(request)}).label) {
  const std::string plain = WithoutFiller(request);
  const Writing wanted = ParseWriting(plain);
  label = wanted.label;
  variant = wanted.variant;
  has_identifier = !wanted.identifier.empty();
  is_toilet = label.ends_with("toilet") || label == "accessibility" ||
              ParseWriting(request.substr(request.rfind(' ') + 1)).label.ends_with("toilet");
  // Without a label the words stay in order, since "B 204" is one identifier.
  terms = ToTerms(label.empty() ? plain : wanted.identifier + ' ' + wanted.detail,
                  /*is_written=*/false);
}

bool SignQuery::IsExceptedBy(const SignMeaning& sign) const {
  std::vector<Term> excepted;
  const auto add = [&](const std::vector<Term>& line) {
    std::ranges::copy_if(line, std::back_inserter(excepted), &Term::is_excepted);
  };
  add(sign.terms);
  for (const std::string& line : sign.beside) add(ToTerms(line, /*is_written=*/true));
  // "Except gate 12" is not about the other gates.
  const bool has_numbers =
      std::ranges::any_of(excepted, [](const Term& term) { return !term.identifier.empty(); });
  return std::ranges::any_of(excepted, [&](const Term& own) {
    const auto is_meant = [&](const Term& wanted) {
      const auto number = SplitNumber(wanted.identifier);
      if (!number) return (!has_numbers || !wanted.identifier.empty()) && Covers(own, wanted);
      return Covers(own, wanted) || (!has_numbers && own.letters == number->first) ||
             IsGuidanceWord(number->second % 2 == 1 ? "odd" : "even", own.letters);
    };
    return std::ranges::any_of(terms, is_meant) ||
           (!has_numbers && !label.empty() && ParseWriting(own.letters).label == label);
  });
}

bool SignQuery::Matches(const SignMeaning& sign) const {
  // "Closed except to gate 12" must still be heard.
  if (!sign.direction.empty() && IsExceptedBy(sign)) return false;
  if (as_label == sign.sign) return IsPictogram(as_label);
  const auto serves = [&](const std::string& own) {
    return own == label || ((label == "toilet" || own == "toilet") && JointLabel(label, own));
  };
  // "Toilets, ladies" mentions a toilet, but none for men.
  const auto is_mentioned = [&](const std::string& topic) {
    return serves(topic) && (topic != "toilet" || !sign.sign.ends_with("_toilet"));
  };
  if (label.empty() ? terms.empty()
                    : !serves(sign.sign) && std::ranges::none_of(sign.topics, is_mentioned))
    return false;
  // A bare pictogram may be of any variant, as the runner is of an emergency exit.
  const bool may_be_any = sign.topics.empty() || sign.status == SignMeaning::Status::kClosed;
  if (!variant.empty() && !may_be_any && std::ranges::count(sign.topics, variant) == 0)
    return false;
  const bool is_bare_number = sign.sign == "number" && sign.words.empty() && has_identifier;
  const auto says = [&](std::string_view list) {
    return std::ranges::any_of(sign.terms, [&](const Term& own) {
      return !own.is_excepted && IsGuidanceWord(list, own.letters);
    });
  };
  return std::ranges::all_of(terms, [&](const Term& wanted) {
    if (const auto number = SplitNumber(wanted.identifier);
        number && says("odd") != says("even") && says("odd") != (number->second % 2 == 1))
      return false;
    // "Terminal 2, gates 10-20" has no gate 2.
    const bool is_counted =
        !wanted.counts.empty() && std::ranges::count(sign.terms, wanted.counts, &Term::counts) > 0;
    return (is_bare_number && wanted.identifier.empty()) ||
           std::ranges::any_of(sign.terms, [&](const Term& own) {
             return Covers(own, wanted) && (!is_counted || own.counts == wanted.counts);
           });
  });
}

}  // namespace placegraph
