#include "ingest/maps/gtfs_feed.hpp"

#include <functional>

#include "graph/base/hash.hpp"
#include "ingest/core/values.hpp"
#include "ingest/table/csv.hpp"

namespace placegraph {
namespace {

// pandas saves 2 as 2.0 in a column that has gaps.
std::string WithoutPoint(std::string text) {
  if (text.ends_with(".0") && ParseInteger<int64_t>(text.substr(0, text.size() - 2)))
    text.resize(text.size() - 2);
  return text;
}

// For a column that may have gaps.
template <typename Value>
const Value* FindId(const NameMap<Value>& values, const std::string& id) {
  const Value* exact = Find(values, id);
  return exact ? exact : Find(values, WithoutPoint(id));
}

struct GtfsRow {
  std::string Text(std::string_view column) const {
    const size_t* at = Find(columns, column);
    return at && *at < cells.size() ? cells[*at] : "";
  }

  std::optional<double> Number(std::string_view column, double low, double high) const {
    const std::string text = Text(column);
    const std::optional<double> number = ParseNumber(text);
    if (!text.empty() && !(number >= low && number <= high))
      Fail(kBadInput, "{} is \"{}\", not a number from {} to {}", column, Excerpt(text), low, high);
    return number;
  }

  int Code(std::string_view column, int highest) const {
    return static_cast<int>(Number(column, 0, highest).value_or(0));
  }

  const NameMap<size_t>& columns;
  const std::vector<std::string>& cells;
};

// `required` are columns. The header is the first line that has the first of them.
void ForEachRow(const Bundle& files, const std::string& name,
                std::initializer_list<const char*> required,
                const std::function<void(const GtfsRow&)>& use) {
  const std::string text = files.Read(name);
  std::optional<CsvSplitter> splitter;
  NameMap<size_t> columns;
  size_t line = 0;
  bool is_whole = true;
  try {
    for (size_t at = 0, end = 0, number = 1; at < text.size(); at = end + 1, ++number) {
      end = std::min(text.find('\n', at), text.size());
      const std::string_view piece = std::string_view(text).substr(at, end - at);
      if (is_whole) line = number;
      if (!IsUtf8(piece)) Fail(kBadInput, "it is not UTF-8, as GTFS must be");
      if (!splitter) {
        if (SpellingKey(piece).find(SpellingKey(*required.begin())) == std::string::npos) continue;
        const size_t mark = piece.find_first_of(",;\t");
        splitter.emplace(mark == std::string_view::npos ? ',' : piece[mark]);
      }
      is_whole = splitter->Feed(piece);
      if (splitter->is_broken()) break;
      const std::vector<std::string>& cells = splitter->cells();
      if (!is_whole || std::ranges::all_of(cells, &std::string::empty)) continue;
      if (!columns.empty()) {
        if (cells.size() > columns.size() && !cells[columns.size()].empty())
          Fail(kBadInput, "the row has more fields than the header");
        use({columns, cells});
        continue;
      }
      for (const std::string& cell : cells) {
        const std::string key =
            cell.empty() ? std::to_string(columns.size()) : ReplaceAll(Words(cell), " ", "_");
        if (!columns.emplace(key, columns.size()).second)
          Fail(kBadInput, "two columns are named {}", Excerpt(cell));
      }
      for (const char* column : required) {
        if (!columns.contains(column)) Fail(kBadInput, "it has no column {}", column);
      }
    }
    if (!is_whole) Fail(kBadInput, "a quote is never closed");
    if (columns.empty() && !Trim(text).empty())
      Fail(kBadInput, "it has no column {}", *required.begin());
  } catch (const Error& error) {
    Fail(kBadInput, "{}:{}: {}", name, line, error.what());
  }
}

NameMap<size_t> ReadStops(const Bundle& files, std::vector<GtfsFeed::Stop>& stops) {
  constexpr size_t kMaxStops = 2'000'000;
  NameMap<std::pair<std::optional<double>, std::string>> levels;
  ForEachRow(files, "levels.txt", {"level_id"}, [&](const GtfsRow& row) {
    levels[row.Text("level_id")] = {row.Number("level_index", -1000, 1000), row.Text("level_name")};
  });
  NameMap<size_t> numbers;
  std::vector<std::string> parents;
  ForEachRow(files, "stops.txt", {"stop_id"}, [&](const GtfsRow& row) {
    CheckLimit(stops.size() + 1, kMaxStops, "the feed", "stops");
    GtfsFeed::Stop stop = {row.Text("stop_id"), row.Text("stop_name"), row.Text("stop_desc"),
                           WithoutPoint(row.Text("platform_code")),
                           static_cast<GtfsFeed::Location>(row.Code("location_type", 4))};
    if (stop.id.empty() || !numbers.emplace(stop.id, stops.size()).second)
      Fail(kBadInput, "the stop_id \"{}\" is empty, or given twice", Excerpt(stop.id));
    const auto lon = row.Number("stop_lon", -180, 180), lat = row.Number("stop_lat", -90, 90);
    if (lon && lat && (*lon != 0 || *lat != 0)) stop.place = {*lon, *lat};
    stop.wheelchair = row.Code("wheelchair_boarding", 2);
    if (const auto* level = FindId(levels, row.Text("level_id")))
      std::tie(stop.level, stop.level_name) = *level;
    stops.push_back(std::move(stop));
    parents.push_back(row.Text("parent_station"));
  });
  for (size_t i = 0; i < stops.size(); ++i) {
    if (const size_t* parent = FindId(numbers, parents[i])) stops[i].parent = *parent;
  }
  return numbers;
}

}  // namespace

GtfsFeed::GtfsFeed(const Bundle& files, Draft& draft) {
  constexpr double kMost = 1e5;
  if (!files.Has("stops.txt")) Fail(kBadInput, "the feed has no stops.txt");
  if (!files.Has("pathways.txt"))
    Fail(kBadInput, "the feed has no pathways.txt, so it says nothing of the ways in its stations");
  for (const auto& [file, name, url] :
       {std::array{"feed_info.txt", "feed_publisher_name", "feed_publisher_url"},
        {"agency.txt", "agency_name", "agency_url"}}) {
    ForEachRow(files, file, {name}, [&, name = name, url = url](const GtfsRow& row) {
      if (publisher.empty()) publisher = row.Text(name), address = row.Text(url);
    });
  }
  const NameMap<size_t> numbers = ReadStops(files, stops);
  const auto add = [&](const GtfsRow& row) {
    const std::string id = row.Text("pathway_id");
    const size_t *from = Find(numbers, row.Text("from_stop_id")),
                 *to = Find(numbers, row.Text("to_stop_id"));
    const double mode = ParseNumber(row.Text("pathway_mode")).value_or(0);
    if (id.empty()) Fail(kBadInput, "the pathway has no pathway_id");
    if (!from || !to || from == to) return draft.LeaveOut("pathways that join no two stops", id);
    if (mode < 1 || mode > 7 || mode != std::floor(mode))
      return draft.LeaveOut("pathways of no known mode", id);
    const auto if_positive = [&](const char* column) {
      const std::optional<double> number = row.Number(column, -kMost, kMost);
      return number > 0 ? number : std::nullopt;
    };
    pathways.push_back({id,
                        *from,
                        *to,
                        static_cast<Mode>(mode),
                        row.Code("is_bidirectional", 1) == 0,
                        if_positive("length"),
                        if_positive("traversal_time"),
                        row.Number("max_slope", -kMost, kMost),
                        if_positive("min_width"),
                        row.Number("stair_count", -kMost, kMost).value_or(0),
                        {row.Text("signposted_as"), row.Text("reversed_signposted_as")}});
  };
  ForEachRow(files, "pathways.txt",
             {"pathway_id", "from_stop_id", "to_stop_id", "pathway_mode", "is_bidirectional"}, add);
}

size_t GtfsFeed::StationOf(size_t stop) const {
  // A boarding area's parent is its platform.
  stop = stops[stop].parent.value_or(stop);
  return stops[stop].parent.value_or(stop);
}

}  // namespace placegraph
