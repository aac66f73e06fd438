#include "graph/signs/sign_name.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/names/suggest.hpp"

namespace placegraph {
namespace {

constexpr std::string_view kPrefix = "sign:";

std::string SnakeCase(std::string_view name) {
  std::string words = Words(name);
  std::ranges::replace(words, ' ', '_');
  return words;
}

// In a sign's text an @ may be part of an address. But a typo must not drop its direction.
bool MayBeDirection(std::string_view word) {
  std::vector<std::string_view> ways =
      Split("north east south west ahead back behind forward straight turn uturn", ' ');
  ways.insert(ways.end(), kDirections.begin(), kDirections.end());
  const std::string words = Words(word);
  return std::ranges::any_of(Split(words, ' '),
                             [&](std::string_view part) { return !Suggest(part, ways).empty(); }) ||
         words.empty();
}

}  // namespace

bool IsSign(std::string_view name) {
  // Every name of every query comes here, and hardly any starts with a space or has the colon.
  if (name.size() <= kPrefix.size() || (name[0] > ' ' && name[kPrefix.size() - 1] != ':'))
    return false;
  name = Trim(name);
  return name.size() > kPrefix.size() && name[kPrefix.size() - 1] == ':' &&
         Words(name.substr(0, kPrefix.size())) == kPrefix;
}

std::optional<Sign> ParseSign(std::string_view name) {
  if (!IsSign(name)) return std::nullopt;
  std::string_view rest = Trim(name).substr(kPrefix.size());
  Sign sign;
  const size_t hash = rest.find('#'), at = rest.rfind('@');
  if (at != std::string_view::npos && (hash > at || MayBeDirection(rest.substr(at + 1)))) {
    sign.direction = Trim(rest.substr(at + 1));
    if (sign.direction.empty()) sign.direction = "@";
    rest = rest.substr(0, at);
  }
  if (hash < rest.size()) sign.text = Trim(rest.substr(hash + 1));
  sign.label = rest.substr(0, hash);
  return Normalised(std::move(sign));
}

std::string SignName(const Sign& sign) {
  return SignNode(sign.label) + (sign.text.empty() ? "" : "#" + sign.text) +
         (sign.direction.empty() ? "" : "@" + sign.direction);
}

Sign Normalised(Sign sign) {
  sign.label = SnakeCase(sign.label);
  if (sign.direction.empty()) return sign;
  const std::string direction = SnakeCase(sign.direction);
  if (!IsDirection(direction)) {
    Fail(kBadInput, "the sign \"{}\" has an unknown direction, \"{}\"; use one of {}, {}",
         sign.label, sign.direction, fmt::join(kDirections, ", "), fmt::join(kTurns, ", "));
  }
  sign.direction = direction;
  return sign;
}

}  // namespace placegraph
