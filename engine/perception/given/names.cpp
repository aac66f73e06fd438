#include "engine/perception/given/names.hpp"

#include <map>

#include "graph/base/text.hpp"

namespace placegraph::matching {

namespace fs = std::filesystem;

std::vector<NamedObservation> Names(const GivenObservations& given) {
  std::map<fs::path, size_t> observations_in;
  for (const GivenObservation& one : given.all) ++observations_in[one.file];
  std::vector<NamedObservation> names;
  for (const auto& [observation, file] : given.all) {
    NamedObservation named = {&observation, file};
    const std::string stem = file.stem().string();
    // A pipe has a name too, such as /dev/fd/63, but no extension.
    named.is_named_by_file = observations_in[file] == 1 && file.has_extension() &&
                             (observation.id.empty() || observation.id == Printable(stem));
    if (named.is_named_by_file) {
      named.name = stem;
    } else {
      const std::string id = ReplaceAll(observation.id, "\\", "/");
      const fs::path path = fs::path(id).lexically_normal();
      named.name = path.has_filename() ? path.filename().string() : id;
      named.folder = path.parent_path();
    }
    if (named.folder.empty()) named.folder = file.lexically_relative(given.source).parent_path();
    names.push_back(std::move(named));
  }
  return names;
}

bool IsSingleUnnamed(const GivenObservations& given, const std::vector<NamedObservation>& names) {
  if (names.size() != 1) return false;
  const NamedObservation& only = names[0];
  if (!only.is_named_by_file) return only.name.empty();
  if (IsGenericStem(only.file)) return true;
  // The files of a folder, and YOLO's files anywhere, are named after their pictures.
  if (only.file != given.source || HasExtension(only.file, ".txt")) return false;
  const auto numbered = SplitNumber(only.name);
  const bool names_a_frame =
      numbered && (IsGenericPrefix(numbered->prefix) || IsSeparator(numbered->prefix.back()));
  return !names_a_frame && !HasImageExtension(only.name);
}

std::optional<Numbered> SplitNumber(std::string_view name) {
  if (HasImageExtension(name)) name = name.substr(0, name.rfind('.'));
  // A table's column of whole numbers turns to floats if it has a gap.
  if (name.ends_with(".0")) name.remove_suffix(2);
  const size_t start = name.find_last_not_of("0123456789") + 1;
  const auto number = ParseInteger<uint64_t>(name.substr(start));
  if (!number) return std::nullopt;
  return Numbered{std::string(name.substr(0, start)), *number};
}

bool IsGenericPrefix(std::string_view prefix) {
  return prefix.empty() || IsOneOf(SpellingKey(prefix), "f frame image img");
}

bool IsGenericStem(const fs::path& file) {
  return IsOneOf(
      SpellingKey(file.stem().string()),
      "annotations detections label labels objects out output predictions result results yolo");
}

bool IsSeparator(char c) { return c == '_' || c == '-' || c == ' ' || c == '.' || c == ':'; }

bool HasImageExtension(const fs::path& name) { return IsPictureName(name.filename().string()); }

bool HasExtension(const fs::path& name, std::string_view extensions) {
  return IsOneOf(SpellingKey(name.extension().string()), extensions);
}

}  // namespace placegraph::matching
