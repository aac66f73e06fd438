#pragma once

#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

// Levenshtein distance, with a swap of neighbours as one edit.
size_t EditDistance(std::string_view a, std::string_view b);

// Up to three candidates that `name` may be a misspelling of, best first. Earlier ones win ties.
std::vector<std::string> Suggest(std::string_view name,
                                 const std::vector<std::string_view>& candidates);

// The names of scenes or rooms, as candidates.
template <typename Named>
std::vector<std::string_view> NameViews(const std::vector<Named>& items) {
  const auto names = std::views::transform(items, &Named::name);
  return {names.begin(), names.end()};
}

// All strings one typo away from `word`, in lower-case letters. None for a short word, where they
// would be other real words.
std::vector<std::string> TypoCandidates(std::string_view word);

// " (did you mean a or b?)", or nothing.
std::string DidYouMean(const std::vector<std::string>& suggestions);

}  // namespace placegraph
