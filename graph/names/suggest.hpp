#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

// Up to three of the candidates that `name` may be a slip for, best first. Earlier candidates win
// ties.
std::vector<std::string> Suggest(std::string_view name,
                                 const std::vector<std::string_view>& candidates);

// The names of scenes or rooms, as candidates.
template <typename Named>
std::vector<std::string_view> NameViews(const std::vector<Named>& items) {
  std::vector<std::string_view> names(items.size());
  for (size_t i = 0; i < items.size(); ++i) names[i] = items[i].name;
  return names;
}

// The words that `word`, in lower-case letters, may be a slip of the fingers for. None if it is so
// short that those would be other words.
std::vector<std::string> Unslipped(std::string_view word);

// " (did you mean a or b?)", or nothing.
std::string DidYouMean(const std::vector<std::string>& suggestions);

}  // namespace placegraph
