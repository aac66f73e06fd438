#include "graph/names/rules.hpp"

#include <algorithm>
#include <sstream>

#include "graph/base/decode.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace {

// "room #3" and "sign:exit#b" are names.
std::string_view WithoutComment(std::string_view line) {
  for (size_t at = 0; at < line.size(); ++at) {
    const std::string_view rest = line.substr(at);
    const bool is_number = rest.size() > 1 && rest[1] >= '0' && rest[1] <= '9';
    const bool after_space = at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t';
    const bool starts = rest[0] == '#' && ((after_space && !is_number) || rest.starts_with("# "));
    if (starts || (after_space && rest.starts_with("//"))) return line.substr(0, at);
  }
  return line;
}

}  // namespace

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
  const std::string bytes = ReadFile(path, size_t{4} << 20);
  std::string text;
  try {
    text = DecodeText(bytes);
  } catch (const Error& error) {
    Fail(kBadInput, "{}: {}", path.string(), error.what());
  }
  if (!IsUtf8(text) || text.find('\0') != std::string::npos)
    Fail(kBadInput, "{}: save the file as UTF-8", path.string());
  std::string rules;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) rules.append(WithoutComment(line)) += '\n';
  return rules;
}

}  // namespace placegraph
