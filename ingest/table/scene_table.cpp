#include "ingest/table/scene_table.hpp"

#include <algorithm>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "ingest/core/values.hpp"
#include "ingest/table/csv.hpp"
#include "ingest/table/header.hpp"

namespace placegraph {
namespace {

using enum Role;

constexpr size_t kMaxRows = 5'000'000;
constexpr size_t kMaxPathFolders = 4;  // Used to tell images of one name apart.

// The suffixes of an image's path, from its bare name up.
std::vector<std::string> PathSuffixes(std::string_view image) {
  const size_t dot = image.rfind('.');
  if (IsPictureName(image) ||
      (dot != std::string_view::npos && IsOneOf(image.substr(dot + 1), "xml json txt"))) {
    image = image.substr(0, dot);
  }
  const std::string path = ReplaceAll(std::string(image), "\\", "/");
  std::vector<std::string_view> parts = Split(path, '/');
  std::erase(parts, ".");
  std::vector<std::string> suffixes;
  for (; !parts.empty() && suffixes.size() <= kMaxPathFolders; parts.pop_back()) {
    suffixes.push_back(Words(parts.back()) + (suffixes.empty() ? "" : '/' + suffixes.back()));
  }
  return suffixes;
}

// The part of a data set that the two nearest folders name, if any.
std::string_view SplitOf(const std::vector<std::string>& suffixes) {
  for (size_t i = 1; i < std::min<size_t>(suffixes.size(), 3); ++i) {
    const std::string_view folder = std::string_view(suffixes[i]).substr(0, suffixes[i].find('/'));
    if (IsOneOf(folder, "train training")) return "train";
    if (IsOneOf(folder, "val valid validation")) return "val";
    if (IsOneOf(folder, "test testing")) return "test";
  }
  return {};
}

// ADE20K's and Places' own lists have a space between the image and its scene.
char Separator(std::string_view line) {
  const size_t at = line.find_first_of("\t;,");
  return at == std::string_view::npos ? ' ' : line[at];
}

}  // namespace

SceneTable::SceneTable(const std::filesystem::path& file, const std::string& encoding)
    : file_(file.string()) {
  Input input(file, encoding);
  size_t line = 1;
  try {
    size_t image = 0, scene = 1;
    char separator = 0;
    const auto header = FindHeader(input, ColumnNames());
    const bool has_header = header && header->Column({kImage, kId, kFrame, kScene});
    if (has_header) {
      input.Consume(header->end);
      separator = header->separator;
      // Here `label` and `class` mean the scene.
      scene = header->Column({kScene}).value_or(header->Column({kObject}).value_or(1));
      image = header->Column({kImage, kId, kFrame}).value_or(scene == 0 ? 1 : 0);
      if (scene == image) scene = image == 0 ? 1 : 0;
    } else {
      auto first = input.PeekLine();
      for (; first && (Trim(*first).empty() || IsComment(*first)); first = input.PeekLine()) {
        input.NextLine();
      }
      separator = Separator(first.value_or(""));
    }
    CsvRows rows(input, separator, has_header ? header->names.size() : 2);
    for (size_t count = 1; line = input.next_line(), rows.Next(); ++count) {
      line = rows.line();
      CheckLimit(count, kMaxRows, "the table", "rows");
      std::string name(rows.Cell(scene));
      for (size_t i = 2; !has_header && i < rows.cells().size(); ++i) {
        if (rows.Cell(i).empty()) continue;
        if (separator != ' ') Fail(kBadInput, "more than two columns; name them image and scene");
        name.append(" ").append(rows.Cell(i));
      }
      if (!name.empty()) Add(rows.Cell(image), name);
    }
    if (by_path_.empty()) Fail(kBadInput, "expected rows with an image and its scene");
  } catch (const Error& error) {
    if (error.kind() != kBadInput) throw;
    Fail(kBadInput, "{}:{}: {}", file_, line, error.what());
  }
}

void SceneTable::Add(std::string_view image, std::string_view scene) {
  CheckObservation({std::string(image), std::string(scene)});
  const std::vector<std::string> suffixes = PathSuffixes(image);
  if (suffixes.empty()) Fail(kBadInput, "the row has no image");
  const std::string_view split = SplitOf(suffixes);
  for (const std::string& suffix : suffixes) {
    SceneEntry& entry = (&suffix == &suffixes.back() ? by_path_ : by_suffix_)
                            .try_emplace(suffix, SceneEntry{std::string(scene), split})
                            .first->second;
    if (entry.scene != scene && SceneKey(entry.scene) != SceneKey(scene)) entry.scene.clear();
    if (entry.split != split) entry.split = {};
  }
}

std::string_view SceneTable::Find(std::string_view path) const {
  const std::vector<std::string> suffixes = PathSuffixes(path);
  const std::string_view split = SplitOf(suffixes);
  for (auto suffix = suffixes.rbegin(); suffix != suffixes.rend(); ++suffix) {
    const SceneEntry* entry = placegraph::Find(by_path_, *suffix);
    if (!entry) entry = placegraph::Find(by_suffix_, *suffix);
    // Each split numbers its images from the start.
    if (!entry || (!split.empty() && !entry->split.empty() && entry->split != split)) continue;
    if (entry->scene.empty())
      Fail(kBadInput, "{} gives \"{}\" more than one scene", file_, *suffix);
    return entry->scene;
  }
  return {};
}

}  // namespace placegraph
