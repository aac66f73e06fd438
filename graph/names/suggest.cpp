#include "graph/names/suggest.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "graph/base/text.hpp"

namespace placegraph {

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::vector<std::string> Suggest(std::string_view name,
                                 const std::vector<std::string_view>& candidates) {
  const std::string typed = SpellingKey(name);
  const size_t allowed = typed.size() < 3 ? 0 : typed.size() < 8 ? 1 : 2;
  std::vector<std::pair<size_t, std::string_view>> near;
  for (const std::string_view candidate : candidates) {
    const std::string key = SpellingKey(candidate);
    const size_t gap = std::max(key.size(), typed.size()) - std::min(key.size(), typed.size());
    const size_t distance = gap <= allowed ? EditDistance(typed, key) : gap;
    if (distance <= allowed) {
      near.emplace_back(distance, candidate);
    } else if (typed.size() >= 4 && key.starts_with(typed)) {
      near.emplace_back(allowed + 1, candidate);
    }
  }
  std::ranges::stable_sort(near, {}, [](const auto& match) { return match.first; });
  std::vector<std::string> best;
  for (const auto& [distance, candidate] : near) {
    if (best.size() == 3 || distance > near.front().first) break;
    if (std::ranges::find(best, candidate) == best.end()) best.emplace_back(candidate);
  }
  return best;
}

std::vector<std::string> TypoCandidates(std::string_view word) {
  constexpr size_t kShortest = 5, kShortestToReplace = 7, kLongest = 24;
  std::vector<std::string> words;
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  if (word.size() < kShortest || word.size() > kLongest || !std::ranges::all_of(word, is_letter))
    return words;
  // The first letter is seldom wrong, though it may change places with the second.
  for (size_t at = 1; at <= word.size(); ++at) {
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      words.emplace_back(word).insert(at, 1, letter);
      if (at < word.size() && word.size() >= kShortestToReplace)
        words.emplace_back(word)[at] = letter;
    }
    if (at == word.size()) break;
    if (word.size() > kShortest || word[at] == word[at - 1]) words.emplace_back(word).erase(at, 1);
    std::string& swapped = words.emplace_back(word);
    std::swap(swapped[at - 1], swapped[at]);
  }
  return words;
}

std::string DidYouMean(const std::vector<std::string>& suggestions) {
  return suggestions.empty() ? ""
                             : fmt::format(" (did you mean {}?)", fmt::join(suggestions, " or "));
}

}  // namespace placegraph
