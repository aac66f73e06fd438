#include "engine/api/typed_objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/phrase.hpp"
#include "graph/scenes/limits.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {
namespace {

using Pieces = std::span<const std::string_view>;

// NAME or NAME=COUNT.
Object ParseObject(std::string_view argument) {
  const size_t equals = argument.rfind('=');
  if (equals == std::string_view::npos || equals == 0) return {std::string(argument)};
  const auto count = ParseInteger<uint32_t>(Trim(argument.substr(equals + 1)));
  if (!count || *count > kMaxCount) {
    Fail(kBadOption, "\"{}\": the count must be a whole number from 0 to {}", argument, kMaxCount);
  }
  return {std::string(Trim(argument.substr(0, equals))), *count};
}

bool IsKnown(std::string_view piece, const Engine& engine) {
  const Answer answer = engine.Query({piece.substr(0, piece.rfind('='))});
  return !answer.ranking.empty() && answer.ignored.empty() && answer.read_as.empty();
}

std::string Joined(Pieces pieces) { return fmt::format("{}", fmt::join(pieces, " ")); }

constexpr size_t kMaxWords = 4;

// Not a sign, a mark of punctuation, or what the user has put in quotes.
bool IsWord(std::string_view piece) {
  return piece.size() < kMaxNameBytes / kMaxWords &&
         piece.find_first_of(" :") == std::string_view::npos &&
         !BareLetters(piece.substr(0, piece.find('='))).empty();
}

// The shell splits `washing machine` in two. But `table lamp` may be meant as two things, so it is
// one only as a name of at least `min_words_to_join` pieces.
size_t FirstNameLength(Pieces pieces, size_t min_words_to_join, const Engine& engine) {
  const auto is_known = [&](std::string_view piece) { return IsKnown(piece, engine); };
  for (size_t count = std::min(pieces.size(), kMaxWords); count > 1; --count) {
    const Pieces words = pieces.first(count);
    const bool has_inner_count = Joined(words.first(count - 1)).find('=') != std::string::npos;
    if (has_inner_count || !std::ranges::all_of(words, IsWord)) continue;
    const bool may_be_one = count >= min_words_to_join || !std::ranges::all_of(words, is_known);
    if (may_be_one && is_known(Joined(words))) return count;
  }
  return 1;
}

// The pieces from each comma to the next. A name of the graph's that has commas in it stays whole.
std::vector<std::vector<std::string_view>> SplitAtCommas(const std::vector<std::string>& arguments,
                                                         const Engine& engine) {
  std::vector<std::vector<std::string_view>> runs(1);
  for (const std::string& argument : arguments) {
    const bool is_whole = argument.size() <= kMaxNameBytes &&
                          argument.find(',') != std::string::npos &&
                          !Trim(argument).ends_with(',') && IsKnown(argument, engine);
    for (size_t first = 0, end = 0; end != std::string::npos; first = end + 1) {
      end = is_whole ? std::string::npos : argument.find(',', first);
      const std::string_view piece = Trim(std::string_view(argument).substr(first, end - first));
      if (!piece.empty()) runs.back().push_back(piece);
      if (end != std::string::npos) runs.emplace_back();
    }
  }
  return runs;
}

// "missing", or "not there": it is about what came before.
bool IsBareDenial(std::span<const Piece> phrase) {
  return phrase[0].text != "0" && std::ranges::all_of(phrase.subspan(1), IsBridge, &Piece::text);
}

std::vector<Piece> Names(const std::vector<std::string>& arguments, const Engine& engine) {
  const auto runs = SplitAtCommas(arguments, engine);
  std::vector<Piece> names;
  for (Pieces pieces : runs) {
    for (bool is_denied = false; !pieces.empty();) {
      // Half of a name that is denied must not count.
      const size_t min_words = is_denied ? 0 : runs.size() > 1 ? pieces.size() : kMaxWords + 1;
      const size_t count = FirstNameLength(pieces, min_words, engine);
      is_denied = count == 1 && (IsDenial(Words(pieces[0])) || Words(pieces[0]) == "or");
      names.push_back({Joined(pieces.first(count)), count > 1, count == pieces.size()});
      pieces = pieces.subspan(count);
    }
  }
  return names;
}

}  // namespace

std::vector<Object> ParseObjects(const std::vector<std::string>& arguments, const Engine& engine) {
  std::vector<Piece> names = Names(arguments, engine);
  for (Piece& name : names) {
    if (IsSign(name.text)) name.is_thing = true;
    if (IsWord(name.text) && !IsDenial(Words(name.text)))
      name.is_thing =
          !IsBridge(name.text) && !engine.Query({ParseObject(name.text).name}).ranking.empty();
  }
  // The shell has cut up what was one phrase, and the engine's reader is to have it whole.
  std::vector<Object> objects;
  size_t run_start = 0;
  for (std::span<const Piece> rest = names; !rest.empty();) {
    const std::span<const Piece> phrase = rest.first(DenialLength(rest));
    std::string text;
    for (const Piece& piece : phrase)
      text += piece.text + (&piece == &phrase.back() ? "" : piece.ends_in_comma ? ", " : " ");
    // "toilet", "is", "missing".
    if (IsDenial(Words(phrase[0].text)) && phrase.back().ends_in_comma && IsBareDenial(phrase)) {
      for (; objects.size() > run_start; objects.pop_back())
        text.insert(0, objects.back().name + ' ');
    }
    objects.push_back(ParseObject(text));
    if (phrase.back().ends_in_comma) run_start = objects.size();
    rest = rest.subspan(phrase.size());
  }
  return objects;
}

}  // namespace placegraph
