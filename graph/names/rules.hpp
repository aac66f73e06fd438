#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace placegraph {
namespace embedded {
// The file of that name in data/vocabulary, or in its languages/.
std::string_view Vocabulary(std::string_view file);
std::string_view LanguageTable(std::string_view file);
}  // namespace embedded

// A line of the tables in data/ and of users' alias files: `head = item | item`, or
// `head > item | item`, or a head alone.
struct Rule {
  std::string_view head;
  char relation = 0;  // '=', '>', or 0 for a head alone.
  std::vector<std::string_view> items;
  size_t line = 0;
};

// The rules point into `text`. Empty lines and lines that start with '#' are skipped.
std::vector<Rule> ParseRules(std::string_view text);

// A user's file of rules, without its comments and ending in a line break. Throws kBadInput if it
// is not text.
std::string ReadRulesFile(const std::filesystem::path& path);

}  // namespace placegraph
