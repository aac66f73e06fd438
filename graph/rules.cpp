#include "graph/rules.hpp"

#include <algorithm>

#include "graph/fail.hpp"
#include "graph/files.hpp"
#include "graph/text.hpp"

namespace placegraph {

std::vector<Rule> ParseRules(std::string_view text) {
  std::vector<Rule> rules;
  for (size_t number = 1; !text.empty(); ++number) {
    const size_t end = std::min(text.find('\n'), text.size());
    const std::string_view line = Trim(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (line.empty() || line.starts_with('#')) continue;
    const size_t relation = line.find_first_of("=>");
    Rule& rule = rules.emplace_back(Rule{.head = Trim(line.substr(0, relation)), .line = number});
    if (relation == std::string_view::npos) continue;
    rule.relation = line[relation];
    rule.items = Split(line.substr(relation + 1), '|');
  }
  return rules;
}

std::string ReadRulesFile(const std::filesystem::path& path) {
  const std::string text = ReadFile(path, size_t{4} << 20);
  if (!IsUtf8(text) || text.find('\0') != std::string::npos)
    Fail(kBadInput, "{}: save the file as UTF-8", path.string());
  return text.substr(text.starts_with("\ufeff") ? 3 : 0) + '\n';
}

}  // namespace placegraph
