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
constexpr size_t kMostFolders = 4;  // That tell one image from another of the same name.

// The ends of an image's path, from its bare name up.
std::vector<std::string> Tails(std::string_view image) {
  const size_t dot = image.rfind('.');
  if (dot != std::string_view::npos &&
      IsOneOf(image.substr(dot + 1), "jpg jpeg png bmp tif tiff webp gif heic xml json txt")) {
    image = image.substr(0, dot);
  }
  std::string path(image);
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string_view> parts = Split(path, '/');
  std::erase(parts, ".");
  std::vector<std::string> tails;
  for (; !parts.empty() && tails.size() <= kMostFolders; parts.pop_back()) {
    tails.push_back(Words(parts.back()) + (tails.empty() ? "" : '/' + tails.back()));
  }
  return tails;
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
      for (; first && (Trim(*first).empty() || IsRemark(*first)); first = input.PeekLine()) {
        input.NextLine();
      }
      separator = Separator(first.value_or(""));
    }
    CsvRows rows(input, separator, has_header ? header->names.size() : 2);
    for (size_t count = 1; line = input.next_line(), rows.Next(); ++count) {
      line = rows.line();
      if (count > kMaxRows) Fail(kBadInput, "the table is past the limit of {} rows", kMaxRows);
      std::string name(rows.Cell(scene));
      for (size_t i = 2; !has_header && i < rows.cells().size(); ++i) {
        if (rows.Cell(i).empty()) continue;
        if (separator != ' ') Fail(kBadInput, "more than two columns; name them image and scene");
        name.append(" ").append(rows.Cell(i));
      }
      if (!name.empty()) Add(rows.Cell(image), name);
    }
    if (whole_.empty()) Fail(kBadInput, "expected rows with an image and its scene");
  } catch (const Error& error) {
    if (error.kind() != kBadInput) throw;
    Fail(kBadInput, "{}:{}: {}", file_, line, error.what());
  }
}

void SceneTable::Add(std::string_view image, std::string_view scene) {
  CheckObservation({std::string(image), std::string(scene)});
  const std::vector<std::string> tails = Tails(image);
  if (tails.empty()) Fail(kBadInput, "the row has no image");
  for (const std::string& tail : tails) {
    const auto [entry, is_new] =
        (&tail == &tails.back() ? whole_ : tails_).try_emplace(tail, scene);
    if (!is_new && SceneKey(entry->second) != SceneKey(scene)) entry->second.clear();
  }
}

std::string_view SceneTable::Find(std::string_view path) const {
  const std::vector<std::string> tails = Tails(path);
  for (auto tail = tails.rbegin(); tail != tails.rend(); ++tail) {
    const std::string* scene = placegraph::Find(whole_, *tail);
    if (!scene) scene = placegraph::Find(tails_, *tail);
    if (!scene) continue;
    if (scene->empty()) Fail(kBadInput, "{} gives \"{}\" more than one scene", file_, *tail);
    return *scene;
  }
  return {};
}

}  // namespace placegraph
