#include "ingest/table/header.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"
#include "ingest/table/csv.hpp"

namespace placegraph {
namespace {

using enum Role;

Header SplitHeader(std::string_view line, char separator, const ColumnNames& names) {
  CsvSplitter splitter(separator);
  splitter.Feed(line);
  Header header = {.separator = separator, .names = splitter.cells()};
  for (const std::string& name : header.names) header.meanings.push_back(names.Of(name));
  return header;
}

constexpr size_t kWideScore = 9;      // One role among three columns.
constexpr size_t kCertainScore = 12;  // Two roles.

// 0 for a line that cannot be a header.
size_t HeaderScore(const Header& header) {
  const auto has = [&](std::initializer_list<Role> roles) {
    return header.Column(roles).has_value();
  };
  const auto filled = std::ranges::count_if(header.names, [](auto& name) { return !name.empty(); });
  const bool has_objects = has({kObject, kList, kCounted});
  const bool has_rows = has({kImage, kId, kFrame, kScene, kTime});
  if (!has_objects && !(has_rows && filled > 1)) return 0;
  // A row about a "frame" or a "photo" has numbers where a header has names.
  const auto numbers = std::ranges::count_if(
      header.names, [](const std::string& name) { return ParseNumber(name).has_value(); });
  const int roles = has({kImage, kId, kFrame}) + has({kScene}) + has({kObject}) + has({kList}) +
                    has({kCount}) + has({kScore, kPercent}) + has({kTime});
  return numbers > 0 ? 1 : 2 + 4 * roles + std::min<size_t>(filled, 3);
}

Header Parse(std::string_view line, const ColumnNames& names) {
  constexpr size_t kMaxHeaderBytes = size_t{2} << 20;
  if (line.size() > kMaxHeaderBytes) return {};
  line = line.substr(line.starts_with("# ") ? 2 : 0);
  Header best = SplitHeader(line, ',', names);
  for (const char separator : {';', '\t', '|'}) {
    if (line.find(separator) == std::string_view::npos) continue;
    Header other = SplitHeader(line, separator, names);
    if (std::pair(HeaderScore(other), other.names.size()) >
        std::pair(HeaderScore(best), best.names.size())) {
      best = std::move(other);
    }
  }
  return best;
}

}  // namespace

std::optional<size_t> Header::Column(std::initializer_list<Role> roles) const {
  std::optional<size_t> best;
  for (size_t column = 0; column < meanings.size(); ++column) {
    const Meaning& meaning = meanings[column];
    if (meaning.Is(roles) && (!best || meaning.rank < meanings[*best].rank)) best = column;
  }
  return best;
}

bool IsHeader(std::string_view line, const ColumnNames& names) {
  return HeaderScore(Parse(line, names)) > 0;
}

bool IsWideHeader(std::string_view line, const ColumnNames& names) {
  return HeaderScore(Parse(line, names)) >= kWideScore;
}

std::optional<Header> FindHeader(Input& input, const ColumnNames& names) {
  std::optional<Header> best;
  size_t best_score = 0;
  for (size_t number = 0, offset = 0; number < kMaxTitleLines && offset < kMaxLineBytes;) {
    // Do not block on a pipe while earlier rows are waiting to be answered.
    const bool would_wait =
        input.is_live() && input.buffered().find('\n', offset) == std::string::npos;
    if (best && would_wait && offset > best->end) break;
    const auto line = input.PeekLine(offset);
    if (!line) break;
    offset += line->size() + 1;
    if (Trim(*line).empty()) continue;
    ++number;
    Header header = Parse(*line, names);
    const size_t score = HeaderScore(header);
    if (score <= best_score || (score < kWideScore && IsComment(*line))) continue;
    best_score = score;
    header.end = offset;
    const bool is_certain = score >= kCertainScore && !IsComment(*line);
    best = std::move(header);
    if (is_certain) break;
  }
  return best;
}

std::optional<Header> FirstLineAsHeader(Input& input, const ColumnNames& names) {
  while (const auto line = input.NextLine()) {
    if (!Trim(*line).empty() && !IsComment(*line)) return Parse(*line, names);
  }
  return std::nullopt;
}

}  // namespace placegraph
