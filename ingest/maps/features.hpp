#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "graph/base/hash.hpp"
#include "graph/map/geography.hpp"

namespace placegraph {

// A point, a line or a polygon, with its tags.
struct Feature {
  enum class Shape { kNone, kPoint, kLine, kPolygon };

  // Empty if it has no such tag.
  std::string_view operator[](std::string_view key) const {
    const std::string* value = Find(tags, key);
    return value ? std::string_view(*value) : "";
  }

  std::string id;
  NameMap<std::string> tags;
  Shape shape = Shape::kNone;
  std::vector<std::vector<LonLat>> rings;  // None is empty. A polygon's first is its outline.
  std::vector<int64_t> nodes;              // The ids along a line, if the file has them.
};

// Each part of a multiple geometry is a feature. Of a property in several languages the English or
// else the first is kept, a reference becomes its id, a door its type, and a list is joined with
// ";".
std::vector<Feature> ReadGeoJson(std::string text);

// XML, which may be compressed, or PBF. Only the features for which IsOfUse() holds.
std::vector<Feature> ReadOsmFile(const std::filesystem::path& path);

}  // namespace placegraph
