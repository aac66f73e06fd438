#include "graph/names/labels.hpp"

#include <algorithm>
#include <array>

#include "graph/base/decode.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/yaml.hpp"
#include "graph/names/rules.hpp"

namespace placegraph {
namespace embedded {
std::string_view CocoClasses();
}  // namespace embedded

namespace {

// COCO's annotation files number the same 80 classes from 1 to 90.
constexpr std::array<uint32_t, 11> kUnusedCocoIds = {0, 12, 26, 29, 30, 45, 66, 68, 69, 71, 83};

LabelTable Coco(const std::string& name) {
  LabelTable table = {.origin = name};
  uint32_t id = 0;
  std::string_view last;
  for (const Rule& rule : ParseRules(embedded::CocoClasses())) {
    // A class may have several rules.
    if (rule.head == last) continue;
    last = rule.head;
    while (name == "coco91" && std::ranges::binary_search(kUnusedCocoIds, id)) ++id;
    table.names[id++] = rule.head;
  }
  return table;
}

std::string_view CellText(std::string_view cell) { return Trim(Unquote(Trim(cell))); }

void Add(LabelTable& table, uint32_t id, std::string_view name) {
  const std::string key = SpellingKey(name);
  const bool is_placeholder = key.empty() || key == "n/a" || key == "???";
  if (!table.names.try_emplace(id, is_placeholder ? "" : Trim(name)).second) {
    Fail(kBadInput, "{}: class {} is named twice", table.origin, id);
  }
}

const Yaml* FindAny(const Yaml& map, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const Yaml* found = map.Find(key)) return found;
  }
  return nullptr;
}

// Ultralytics' data.yaml, a Transformers config, a Hydra label space, a vision_msgs LabelInfo,
// COCO's categories, or a bare list or map.
void AddYaml(LabelTable& table, const Yaml& root) {
  const Yaml* list = FindAny(root, {"names", "id2label", "label_names", "class_map", "categories"});
  if (!list) list = &root;
  for (uint32_t position = 0; const Yaml& item : list->items) {
    std::optional<uint32_t> id = list->kind == Yaml::Kind::kMap ? ParseClassId(item.key) : position;
    const Yaml* name = &item;
    if (item.kind == Yaml::Kind::kMap) {
      name = FindAny(item, {"name", "class_name"});
      if (const Yaml* own = FindAny(item, {"id", "label", "class_id"}))
        id = ParseClassId(own->text);
    }
    if (!id || !name || !name->items.empty()) {
      Fail(kBadInput, "{}: expected `names:` with a list of names, or ids with their names",
           table.origin);
    }
    Add(table, *id, name->text);
    ++position;
  }
  if (const Yaml* shape = root.Find("kpt_shape"); shape && shape->items.size() == 2) {
    table.keypoint_values = size_t{ParseClassId(shape->items[0].text).value_or(0)} *
                            ParseClassId(shape->items[1].text).value_or(0);
  }
}

using Numbered = std::pair<uint32_t, std::string_view>;

constexpr std::string_view kSeparators = "\t,;:=";
constexpr size_t kMaxLabelColumns = 100;

// A spreadsheet may write 3 as 3.0.
std::optional<uint32_t> IdInCell(std::string_view cell) {
  return ParseClassId(cell.substr(0, cell.size() - (cell.ends_with(".0") ? 2 : 0)));
}

// The last of the cells takes the rest of the line, since a name may have commas in it.
std::vector<std::string_view> Cells(std::string_view line, char separator, size_t max_cells) {
  auto cells = SplitFields(line, {std::string_view(&separator, 1)}, Quoting::kCsv, max_cells);
  std::ranges::transform(cells, cells.begin(), CellText);
  return cells;
}

char FirstSeparator(std::string_view line) {
  const size_t at = line.find_first_of(kSeparators);
  return at == std::string_view::npos ? '\n' : line[at];
}

std::optional<size_t> ColumnNamed(const std::vector<std::string_view>& header,
                                  std::string_view names) {
  for (const std::string_view name : Split(names, ' ')) {
    const auto found = std::ranges::find(header, name, SpellingKey);
    if (found != header.end()) return found - header.begin();
  }
  return std::nullopt;
}

// Column headings that cannot be mistaken for a class name.
std::optional<size_t> UnambiguousNameColumn(const std::vector<std::string_view>& header) {
  return ColumnNamed(
      header,
      "classname displayname labelname categoryname objectname classlabel classnames labelnames "
      "categorynames objectnames names classes labels categories");
}

std::optional<size_t> NameColumn(const std::vector<std::string_view>& header) {
  if (const auto column = ColumnNamed(header, "name")) return column;
  if (const auto column = UnambiguousNameColumn(header)) return column;
  return ColumnNamed(header, "label class category object objects");
}

// Adds nothing unless one of the first lines names a column of ids and a column of names.
bool AddColumns(LabelTable& table, const std::vector<std::string_view>& lines) {
  constexpr size_t kMaxTitleLines = 10;
  for (size_t top = 0; top < std::min(lines.size(), kMaxTitleLines); ++top) {
    for (const char separator : kSeparators) {
      const auto header = Cells(lines[top], separator, kMaxLabelColumns);
      const auto id = ColumnNamed(header, "id classid labelid categoryid idx index");
      const auto name = NameColumn(header);
      if (!id || !name) continue;
      for (size_t row = top + 1; row < lines.size(); ++row) {
        auto cells = Cells(lines[row], separator, header.size());
        cells.resize(header.size());
        const auto number = IdInCell(cells[*id]);
        if (!number) Fail(kBadInput, "{}: no class id in \"{}\"", table.origin, lines[row]);
        Add(table, *number, cells[*name]);
      }
      return true;
    }
  }
  return false;
}

// "3: bed", "3,bed", "3 bed" or "bed,3".
std::optional<Numbered> ParseNumbered(std::string_view line) {
  for (const std::string_view separators : {kSeparators, std::string_view(" ")}) {
    const size_t at = line.find_first_of(separators);
    if (at == std::string_view::npos) continue;
    const std::string_view left = CellText(line.substr(0, at)),
                           right = CellText(line.substr(at + 1));
    if (const auto id = IdInCell(left)) return Numbered(*id, right);
    if (const auto id = IdInCell(right); id && separators != " ") return Numbered(*id, left);
  }
  return std::nullopt;
}

// Adds nothing unless most lines have a number. The others must stand above them, as a title.
bool AddNumbered(LabelTable& table, const std::vector<std::string_view>& lines) {
  std::vector<Numbered> numbered;
  std::string_view unnumbered;
  for (const std::string_view line : lines) {
    if (const auto entry = ParseNumbered(line)) {
      numbered.push_back(*entry);
    } else if (!numbered.empty()) {
      unnumbered = line;
    }
  }
  if (2 * numbered.size() <= lines.size()) return false;
  // "5 euro" and "10 euro" are names.
  const bool only_spaces = lines.back().find_first_of(kSeparators) == std::string_view::npos;
  if (only_spaces && numbered.front().first > 1) return false;
  if (!unnumbered.empty()) Fail(kBadInput, "{}: no class id in \"{}\"", table.origin, unnumbered);
  for (const auto& [id, name] : numbered) Add(table, id, name);
  return true;
}

// "/m/03ssj5,Bed". Adds nothing unless such lines start at the top, or below a header.
bool AddCoded(LabelTable& table, const std::vector<std::string_view>& lines) {
  const auto cells_of = [](std::string_view line) { return Cells(line, FirstSeparator(line), 2); };
  const size_t top = lines.size() > 1 && !IsClassCode(cells_of(lines[0])[0]) ? 1 : 0;
  for (size_t row = top; row < lines.size(); ++row) {
    const auto cells = cells_of(lines[row]);
    if (cells.size() < 2 || !IsClassCode(cells[0]) || cells[1].empty()) {
      if (row == top) break;
      Fail(kBadInput, "{}: no code and name in \"{}\"", table.origin, lines[row]);
    }
    if (!table.names_of_codes.try_emplace(std::string(cells[0]), cells[1]).second) {
      Fail(kBadInput, "{}: class {} is named twice", table.origin, cells[0]);
    }
  }
  return !table.names_of_codes.empty();
}

// Leaves just the names, if they stand under a header: as a class it would shift every id.
void DropHeader(const LabelTable& table, std::vector<std::string_view>& lines, bool ids_matter) {
  const std::string_view top = lines[0].substr(0, lines[0].size() - lines[0].ends_with(':'));
  const char separator = FirstSeparator(top);
  const auto header = Cells(top, separator, kMaxLabelColumns);
  const auto column = NameColumn(header);
  if (!column) return;
  const std::string extension =
      SpellingKey(std::filesystem::path(table.origin).extension().string());
  if (header.size() == 1 && !UnambiguousNameColumn(header) && extension != ".csv" &&
      extension != ".tsv") {
    if (!ids_matter) return;
    Fail(kBadInput,
         "{0}: \"{1}\" may be a header or class 0; remove the line, or write ids, as in `0: {1}`",
         table.origin, header[0]);
  }
  lines.erase(lines.begin());
  for (std::string_view& line : lines) {
    const auto cells = Cells(line, separator, header.size());
    line = *column < cells.size() ? cells[*column] : "";
  }
}

void AddLines(LabelTable& table, std::string_view text, bool ids_matter) {
  std::vector<std::string_view> lines;
  size_t empty_line = 0, gap_line = 0;
  for (size_t number = 1; !text.empty(); ++number) {
    const size_t end = std::min(text.find('\n'), text.size());
    std::string_view line = Trim(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    while (line.ends_with(',') || line.ends_with(';')) line.remove_suffix(1);
    if (line.starts_with('#') || line.starts_with("```")) continue;
    if (!IsUtf8(line) || line.find('\0') != std::string_view::npos) {
      Fail(kBadInput, "{}:{}: save the list of labels as UTF-8", table.origin, number);
    }
    if (!line.empty()) {
      lines.push_back(line);
      gap_line = empty_line;
    } else if (!lines.empty() && empty_line == 0) {
      empty_line = number;
    }
  }
  if (AddCoded(table, lines) || AddColumns(table, lines) || AddNumbered(table, lines)) return;
  if (ids_matter && gap_line > 0) {
    Fail(kBadInput,
         "{}:{}: an empty line among the names may or may not take up a class id; remove it, or "
         "write N/A there",
         table.origin, gap_line);
  }
  if (lines.size() == 1) {
    lines = Split(lines[0], ',');
  } else if (!lines.empty()) {
    DropHeader(table, lines, ids_matter);
    if (AddNumbered(table, lines)) return;
  }
  for (uint32_t id = 0; const std::string_view line : lines) Add(table, id++, CellText(line));
}

LabelTable ReadTable(const std::filesystem::path& file, const std::string& encoding,
                     bool ids_matter) {
  LabelTable table = {.origin = file.string()};
  std::string text = ReadFile(file, kMaxLabelFileBytes);
  try {
    text = DecodeText(text, encoding);
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}", table.origin, error.what());
  }
  const std::string extension = SpellingKey(file.extension().string());
  if (extension == ".yaml" || extension == ".yml" || Trim(text).starts_with('[') ||
      Trim(text).starts_with('{') || ('\n' + text).find("\nnames:") != std::string::npos) {
    try {
      AddYaml(table, ParseYaml(text));
    } catch (const YamlError& error) {
      Fail(kBadInput, "{}:{}: {}", table.origin, error.line(), error.what());
    }
  } else {
    AddLines(table, text, ids_matter);
  }
  if (table.Names().empty()) Fail(kBadInput, "{}: the list of labels is empty", table.origin);
  return table;
}

}  // namespace

std::string_view LabelTable::Find(uint32_t id) const {
  const auto found = names.find(id);
  return found == names.end() ? std::string_view() : found->second;
}

std::string_view LabelTable::Name(uint32_t id) const {
  const std::string_view name = Find(id);
  if (name.empty()) {
    Fail(kBadInput, "class {} has no name in {}{}", id, origin,
         id < size() || names.empty() ? "" : fmt::format(", whose ids end at {}", size() - 1));
  }
  return name;
}

std::string_view LabelTable::NameOfCode(std::string_view code) const {
  const auto found = names_of_codes.find(code);
  if (found == names_of_codes.end()) {
    Fail(kBadInput, "class {} has no name in {}", Printable(code), origin);
  }
  return found->second;
}

std::vector<std::string> LabelTable::Names() const {
  std::vector<std::string> used;
  for (const auto& [id, name] : names) {
    if (!name.empty()) used.push_back(name);
  }
  for (const auto& [code, name] : names_of_codes) used.push_back(name);
  return used;
}

LabelTable ReadLabels(const std::string& name_or_file, const std::string& encoding) {
  const std::string key = SpellingKey(name_or_file);
  if (key == "coco80" || key == "coco91") return Coco(key);
  if (std::error_code ignored; !std::filesystem::exists(name_or_file, ignored)) {
    Fail(kNotFound, "no labels \"{}\"; use coco80, coco91 or a file of names", name_or_file);
  }
  return ReadTable(name_or_file, encoding, /*ids_matter=*/true);
}

std::vector<std::string> ReadLabelNames(const std::filesystem::path& file) {
  return ReadTable(file, {}, /*ids_matter=*/false).Names();
}

}  // namespace placegraph
