// CSV and TSV: one object a row, one image a row with a list, or one column per object.
#include <algorithm>

#include "graph/limits.hpp"
#include "graph/text.hpp"
#include "ingest/csv.hpp"
#include "ingest/sink.hpp"
#include "ingest/table_cells.hpp"
#include "ingest/table_header.hpp"
#include "ingest/values.hpp"

namespace placegraph {
namespace {

class TableReader {
 public:
  TableReader(Input& input, Sink& sink, Header header)
      : input_(input), sink_(sink), header_(std::move(header)), rows_(input, header_.separator) {}

  void Read() {
    const size_t header_line = input_.next_line() - 1;
    const bool has_rows = NextRow();
    sink_.SetLine(header_line);
    ChooseLayout();
    sink_.Found(kTable, "a table");
    sink_.SetLine(0);
    for (bool more = has_rows; more; more = NextRow()) {
      if (layout_ == Layout::kObjectRows) {
        AddObjectRow();
      } else {
        sink_.Read(rows_.line(), [&](Observation& observation) { ReadImageRow(observation); });
      }
    }
    EmitImages();
  }

 private:
  enum class Layout { kObjectRows, kLists, kObjectColumns };

  struct Image {
    Observation observation;
    size_t line;
  };

  // A column with a name of no meaning counts an object, unless it turns out to hold text.
  struct Counted {
    size_t column;
    bool has_counts = false;
    size_t text_line = 0;
  };

  std::string_view Cell(Role role) const {
    const auto column = header_.Column(role);
    return column ? rows_.Cell(*column) : "";
  }

  std::string_view Name(Role role) const { return IsMissing(Cell(role)) ? "" : Cell(role); }

  std::string_view Key(Role role) const {
    const auto column = header_.Column(role);
    return column ? header_.keys[*column] : std::string_view();
  }

  void Assign(Role role, std::optional<size_t> column) {
    header_.best[static_cast<size_t>(role)] = column;
  }

  bool NextRow() {
    while (rows_.Next()) {
      // Files that were joined repeat their header.
      if (std::ranges::equal(rows_.cells(), header_.names, SameWord)) continue;
      const auto first = std::ranges::find_if(rows_.cells(), [](auto& cell) {
        return cell.find_first_not_of("-=") != std::string::npos;
      });
      if (first == rows_.cells().end()) continue;  // A ruled line.
      if (first->data() == Cell(Role::kObject).data() ||
          !IsOneOf(*first, "total totals total: sum")) {
        return true;
      }
      sink_.Try(rows_.line(), [&] { sink_.Skip("row", "a total"); });
    }
    return false;
  }

  void CheckNames() const {
    for (size_t column = 0; column < header_.keys.size(); ++column) {
      const Role role = header_.roles[column];
      if (role < Role::kBox && role != Role::kList && header_.keys[column] == Key(role) &&
          header_.Column(role) != column) {
        Fail(kBadInput, "two columns are named \"{}\"", header_.names[column]);
      }
    }
  }

  // By the header and the first row.
  void ChooseLayout() {
    CheckNames();
    const auto& keys = header_.keys;
    // Beside a column of objects, `name` is the image's; beside a numbered class, the object's.
    const size_t name = std::ranges::find(keys, "name") - keys.begin();
    const size_t kind =
        std::ranges::find_if(keys, [](auto& key) { return IsOneOf(key, "class category"); }) -
        keys.begin();
    if (Key(Role::kObject) == "name" && !header_.Has(Role::kId) && kind < keys.size() &&
        !ParseNumber(rows_.Cell(kind))) {
      Assign(Role::kObject, kind);
    }
    const bool is_plain_object =
        Key(Role::kObject).starts_with("object") || Key(Role::kObject) == "item";
    size_t counting = 0;
    for (size_t column = 0; column < keys.size(); ++column) {
      counting += header_.roles[column] == Role::kUnknown &&
                  (ParseNumber(rows_.Cell(column)) || MarkInCell(rows_.Cell(column)));
    }
    const bool has_details =
        header_.Has(Role::kBox) || header_.Has(Role::kCount) || header_.Has(Role::kScore);
    const bool has_object_rows =
        header_.Has(Role::kObject) && (is_plain_object || has_details || counting < 2);
    // A number under `objects` is a class, unless other columns say what it is the total of.
    const bool is_total = ParseNumber(Cell(Role::kList)) && (has_object_rows || counting >= 2);
    if (header_.Has(Role::kList) && !is_plain_object && !is_total) {
      layout_ = Layout::kLists;
    } else if (has_object_rows) {
      layout_ = Layout::kObjectRows;
    } else if (counting > 0) {
      layout_ = Layout::kObjectColumns;
    } else {
      throw NotAnnotations(
          "the table has no objects; give it a column named object, or objects for lists, or a "
          "column of counts for each object");
    }
    const bool name_is_free =
        layout_ != Layout::kObjectRows || header_.Column(Role::kObject) != name;
    if (!header_.Has(Role::kId) && name < keys.size() && name_is_free) Assign(Role::kId, name);
    if (layout_ == Layout::kObjectColumns) ChooseCountedColumns();
    if (layout_ == Layout::kObjectRows) CheckGrouping();
  }

  // A table with nothing but detections is one image, as Ultralytics writes it.
  void CheckGrouping() const {
    if (header_.Has(Role::kId) || header_.Has(Role::kTime)) return;
    for (size_t column = 0; column < header_.keys.size(); ++column) {
      const Role role = header_.roles[column];
      if (role == Role::kScene ||
          (role == Role::kUnknown && !IsOneOf(header_.keys[column], "box segments keypoints"))) {
        Fail(kBadInput, "nothing says which rows are one image; add a column named image");
      }
    }
  }

  void ChooseCountedColumns() {
    // Training logs and camera settings are tables of numbers too.
    if (sink_.in_folder() && !header_.Has(Role::kScene) && sink_.options().format.empty()) {
      throw NotAnnotations("", "a table of numbers with no scenes; name it to have it read");
    }
    const std::string_view label = Cell(Role::kObject);
    if (Key(Role::kObject) != "name" && !ParseNumber(label) && !MarkInCell(label)) {
      Fail(kBadInput,
           "beside columns of counts, \"{}\" may be a scene or an object; rename it to scene or "
           "object",
           Key(Role::kObject));
    }
    for (size_t column = 0; column < header_.keys.size(); ++column) {
      const bool is_also_a_thing = IsOneOf(header_.keys[column], "frame photo file label top") &&
                                   header_.Column(Role::kId) != column;
      const Role role = header_.roles[column];
      const bool is_used =
          header_.Column(Role::kId) == column || role == Role::kScene || role == Role::kTime;
      if (role == Role::kUnknown || is_also_a_thing) {
        counted_.push_back({column});
      } else if (!is_used && !header_.keys[column].empty()) {
        sink_.Skip("column", "not an object, by its name", header_.names[column]);
      }
    }
  }

  void CheckWidth() const {
    const auto& cells = rows_.cells();
    const size_t width = header_.names.size();
    // A list that was typed without quotes runs on past its column.
    const bool may_run_on = layout_ == Layout::kLists && header_.roles.back() == Role::kList;
    const bool too_many =
        !may_run_on && cells.size() > width &&
        std::any_of(cells.begin() + width, cells.end(), [](auto& cell) { return !cell.empty(); });
    if (too_many || (cells.size() == 1 && width > 1 && !header_.keys[1].empty())) {
      Fail(kBadInput, "the row has {} and the header has {}{}", Plural(cells.size(), "field"),
           width,
           too_many
               ? fmt::format("; put quotes around a value that has \"{}\" in it", header_.separator)
               : "");
    }
  }

  std::optional<double> Time() {
    const std::string_view cell = Cell(Role::kTime);
    const auto time = cell.empty() ? std::nullopt : ParseTime(cell);
    if (!time && !cell.empty()) {
      if (Key(Role::kTime) == "t")
        Fail(kBadInput, "t is \"{}\", not a number of seconds", Excerpt(cell));
      sink_.Skip("time", "neither seconds nor an ISO 8601 date and time", cell);
    }
    return time;
  }

  void ReadImageRow(Observation& observation) {
    CheckWidth();
    observation.id = Cell(Role::kId);
    observation.scene = Name(Role::kScene);
    observation.t = Time();
    if (layout_ == Layout::kObjectColumns) {
      for (Counted& counted : counted_) {
        if (counted.column >= rows_.cells().size()) break;
        AddCounted(counted);
      }
      return;
    }
    for (size_t column = 0; column < rows_.cells().size(); ++column) {
      const size_t named = std::min(column, header_.keys.size() - 1);
      // Beside `objects`, a column of `labels` or `classes` says the same again.
      const bool is_list =
          header_.roles[named] == Role::kList &&
          (header_.keys[named] == Key(Role::kList) || header_.keys[named].back() <= '9');
      if (is_list) AddListInCell(rows_.Cell(column), sink_);
    }
  }

  void AddCounted(Counted& counted) {
    const std::string_view cell = rows_.Cell(counted.column), name = header_.names[counted.column];
    if (cell.empty()) return;
    if (!counted.has_counts && !ParseNumber(cell) && !MarkInCell(cell) && !IsMissing(cell)) {
      if (counted.text_line == 0) {
        sink_.Skip("column", "text, not counts", name);
        counted.text_line = rows_.line();
      }
      return;
    }
    if (counted.text_line > 0) {
      if (!ParseNumber(cell)) return;
      Fail(kBadInput, "the column \"{}\" has a number here and text on line {}", Excerpt(name),
           counted.text_line);
    }
    const uint32_t count = CountInCell(cell, name);
    counted.has_counts = true;
    if (count > 0) sink_.Add(sink_.ClassName(name), count);
  }

  void AddObjectRow() {
    // A row with neither image nor time goes on from the one above, as under merged cells.
    const std::string_view key = Cell(header_.Has(Role::kId) ? Role::kId : Role::kTime);
    if (!key.empty() && key != key_) {
      // Rows that are timed come in order, so a live pipe need not end for a frame to be whole.
      if (input_.is_live() && header_.Has(Role::kTime)) EmitImages();
      key_ = key;
    }
    if (++held_rows_ > kMaxHeldRows)
      Fail(kBadInput, "the table is past the limit of {} rows", kMaxHeldRows);
    sink_.Try(rows_.line(), [&] {
      CheckWidth();
      const std::string_view name = sink_.ClassName(Name(Role::kObject));
      Object object = {std::string(name)};
      if (!Cell(Role::kCount).empty()) object.count = CountInCell(Cell(Role::kCount), name);
      if (!Cell(Role::kScore).empty()) object.score = ScoreInCell(Cell(Role::kScore), name);
      Observation& observation = ImageOfRow();
      if (!name.empty()) observation.objects.push_back(std::move(object));
    });
  }

  Observation& ImageOfRow() {
    const auto time = Time();
    const std::string_view scene = Name(Role::kScene);
    const auto [entry, is_new] = image_of_key_.try_emplace(key_, images_.size());
    if (is_new)
      images_.push_back({{header_.Has(Role::kId) ? key_ : "", "", {}, time}, rows_.line()});
    auto& [observation, line] = images_[entry->second];
    if (observation.scene.empty()) observation.scene = scene;
    if (!scene.empty() && scene != observation.scene &&
        SceneKey(scene) != SceneKey(observation.scene)) {
      Fail(kBadInput, "\"{}\" is in \"{}\" here, but in \"{}\" from line {}", Excerpt(key_),
           Excerpt(scene), Excerpt(observation.scene), line);
    }
    if (time && time != observation.t && Key(Role::kId) == "id") {
      Fail(kBadInput,
           "id \"{}\" has another time on line {}; if it follows an object, name the column "
           "track_id",
           Excerpt(key_), line);
    }
    return observation;
  }

  void EmitImages() {
    for (Image& image : images_) {
      sink_.Read(image.line, [&](Observation& observation) {
        const Observation held = std::move(image.observation);
        observation.id = held.id;
        observation.scene = held.scene;
        observation.t = held.t;
        for (const Object& object : held.objects)
          sink_.Add(object.name, object.count, object.score);
      });
    }
    images_.clear();
    image_of_key_.clear();
    held_rows_ = 0;
  }

  Input& input_;
  Sink& sink_;
  Header header_;
  CsvRows rows_;
  Layout layout_ = Layout::kLists;
  std::vector<Counted> counted_;
  std::string key_;
  std::vector<Image> images_;
  NameMap<size_t> image_of_key_;
  size_t held_rows_ = 0;
};

}  // namespace

void ReadTable(Input& input, Sink& sink) {
  auto header = FindHeader(input);
  if (header) {
    input.Consume(header->end);
  } else if (sink.in_folder()) {
    throw NotAnnotations("");
  } else if (header = FirstLineAsHeader(input); !header) {
    return;
  } else if (header->names.empty() || std::ranges::any_of(header->names, [](auto& name) {
               return ParseNumber(name).has_value();
             })) {
    throw NotAnnotations("the table has no header; name its columns, such as image, scene, object");
  }
  TableReader(input, sink, std::move(*header)).Read();
}

}  // namespace placegraph
