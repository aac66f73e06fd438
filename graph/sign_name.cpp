#include "graph/sign_name.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "graph/fail.hpp"
#include "graph/text.hpp"

namespace placegraph {
namespace {

constexpr std::string_view kPrefix = "sign:";
constexpr std::array<std::string_view, 8> kDirections = {"up",   "up_right",  "right", "down_right",
                                                         "down", "down_left", "left",  "up_left"};

std::string SnakeCase(std::string_view name) {
  std::string words = Words(name);
  std::ranges::replace(words, ' ', '_');
  return words;
}

// Removes what follows `mark` from `name`, and returns it.
std::optional<std::string_view> CutAfter(char mark, std::string_view& name) {
  const size_t at = name.rfind(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view tail = Trim(name.substr(at + 1));
  name = name.substr(0, at);
  return tail;
}

}  // namespace

std::string SignName::ToString() const {
  return Node() + (text.empty() ? "" : "#" + text) + (direction.empty() ? "" : "@" + direction);
}

bool IsSign(std::string_view name) {
  name = Trim(name);
  return name.size() > kPrefix.size() && name[kPrefix.size() - 1] == ':' &&
         Words(name.substr(0, kPrefix.size())) == kPrefix;
}

std::optional<SignName> ParseSign(std::string_view name) {
  if (!IsSign(name)) return std::nullopt;
  std::string_view rest = Trim(name).substr(kPrefix.size());
  SignName sign;
  if (const auto direction = CutAfter('@', rest)) {
    sign.direction = SnakeCase(*direction);
    if (std::ranges::find(kDirections, sign.direction) == kDirections.end()) {
      Fail(kBadInput, "\"{}\" has an unknown direction; use one of {}", name,
           fmt::join(kDirections, ", "));
    }
  }
  sign.text = CutAfter('#', rest).value_or("");
  sign.label = SnakeCase(rest);
  return sign;
}

}  // namespace placegraph
