#include "ingest/table_header.hpp"

#include <algorithm>

#include "graph/hash.hpp"
#include "graph/text.hpp"
#include "ingest/csv.hpp"
#include "ingest/values.hpp"

namespace placegraph {
namespace {

// For each role, its names as SpellingKeys, the plainest first.
constexpr std::array<std::string_view, static_cast<size_t>(Role::kUnknown)> kNames = {
    "imageid imagename imagefile imagepath filename filepath image img frameid framenumber roomid "
    "observation observationid sample sampleid id file path frame photo",
    "scene scenename scenelabel scenecategory scenetype sceneclass roomtype roomlabel room place",
    "object objectname objectlabel objectclass objecttype labelname classname categoryname item "
    "label name class category classid categoryid labelid cls",
    "objects objectlist objectnames items labels classes detections",
    "count counts quantity qty instances amount number num n",
    "score confidence conf probability prob",
    "t timestamp stamp time seconds secs time(s) t(s) datetime",
    "x y w h x1 y1 x2 y2 xmin ymin xmax ymax xcenter ycenter cx cy left top right bottom bbox "
    "bboxx bboxy bboxwidth bboxheight width height",
    "note notes comment comments description remarks date annotator author source split subset "
    "index row no # total sum year month day imagewidth imageheight imgwidth imgheight area "
    "trackid occluded truncated difficult iscrowd lat lon latitude longitude unnamed:0",
};

struct Meaning {
  Role role = Role::kUnknown;
  size_t rank = 0;
};

Meaning MeaningOf(std::string_view key) {
  if (key.empty()) return {Role::kNote};
  static const auto kMeanings = [] {
    NameMap<Meaning> meanings;
    for (size_t role = 0; role < kNames.size(); ++role) {
      for (const std::string_view name : Split(kNames[role], ' ')) {
        meanings.emplace(name, Meaning{static_cast<Role>(role), meanings.size()});
      }
    }
    return meanings;
  }();
  if (const Meaning* meaning = Find(kMeanings, key)) return *meaning;
  // object1, object2, object3.
  const std::string_view stem = key.substr(0, key.find_last_not_of("0123456789") + 1);
  return {IsOneOf(stem, "object item") ? Role::kList : Role::kUnknown};
}

Header SplitHeader(std::string_view line, char separator) {
  Header header = {.separator = separator};
  CsvSplitter splitter(separator);
  splitter.Feed(line);
  header.names = splitter.cells();
  std::array<size_t, std::tuple_size_v<decltype(header.best)>> ranks = {};
  for (size_t column = 0; column < header.names.size(); ++column) {
    const auto [role, rank] =
        MeaningOf(header.keys.emplace_back(SpellingKey(header.names[column])));
    header.roles.push_back(role);
    const auto slot = static_cast<size_t>(role);
    if (!header.best[slot] || rank < ranks[slot]) {
      header.best[slot] = column;
      ranks[slot] = rank;
    }
  }
  return header;
}

constexpr size_t kWide = 9;   // One role among three columns.
constexpr size_t kSure = 12;  // Two roles.

// 0 for a line that cannot be a header.
size_t Likelihood(const Header& header) {
  const auto filled = std::ranges::count_if(header.keys, [](auto& key) { return !key.empty(); });
  const bool has_objects = header.Has(Role::kObject) || header.Has(Role::kList);
  const bool has_rows =
      header.Has(Role::kId) || header.Has(Role::kScene) || header.Has(Role::kTime);
  if (!has_objects && !(has_rows && filled > 1)) return 0;
  // A row about a "frame" or a "photo" has numbers where a header has names.
  const auto numbers = std::ranges::count_if(
      header.names, [](const std::string& name) { return ParseNumber(name).has_value(); });
  const auto roles = std::count_if(header.best.begin(), header.best.begin() + size_t(Role::kBox),
                                   [](auto column) { return column.has_value(); });
  return numbers > 0 ? 1 : 2 + 4 * roles + std::min<size_t>(filled, 3);
}

Header Parse(std::string_view line) {
  constexpr size_t kMaxHeaderBytes = size_t{2} << 20;
  if (line.size() > kMaxHeaderBytes) return {};
  line = line.substr(line.starts_with("# ") ? 2 : 0);
  Header best = SplitHeader(line, ',');
  for (const char separator : {';', '\t', '|'}) {
    if (line.find(separator) == std::string_view::npos) continue;
    Header other = SplitHeader(line, separator);
    if (std::pair(Likelihood(other), other.names.size()) >
        std::pair(Likelihood(best), best.names.size())) {
      best = std::move(other);
    }
  }
  return best;
}

}  // namespace

bool IsHeader(std::string_view line) { return Likelihood(Parse(line)) > 0; }

bool IsWideHeader(std::string_view line) { return Likelihood(Parse(line)) >= kWide; }

std::optional<Header> FindHeader(Input& input) {
  std::optional<Header> best;
  size_t likelihood = 0;
  for (size_t number = 0, offset = 0; number < kMaxTitleLines && offset < kMaxLineBytes;) {
    // A pipe's next line may be long in coming, and the ones before it want their answers.
    const bool would_wait =
        input.is_live() && input.buffered().find('\n', offset) == std::string::npos;
    if (best && would_wait && offset > best->end) break;
    const auto line = input.PeekLine(offset);
    if (!line) break;
    offset += line->size() + 1;
    if (Trim(*line).empty()) continue;
    ++number;
    Header header = Parse(*line);
    const size_t own = Likelihood(header);
    if (own <= likelihood || (own < kWide && IsRemark(*line))) continue;
    likelihood = own;
    header.end = offset;
    const bool is_sure = own >= kSure && !IsRemark(*line);
    best = std::move(header);
    if (is_sure) break;
  }
  return best;
}

std::optional<Header> FirstLineAsHeader(Input& input) {
  while (const auto line = input.NextLine()) {
    if (!Trim(*line).empty() && !IsRemark(*line)) return Parse(*line);
  }
  return std::nullopt;
}

}  // namespace placegraph
