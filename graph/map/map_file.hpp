#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "placegraph/building.hpp"

// A map is one JSON file, which docs/maps.md describes.
namespace placegraph {

inline constexpr std::string_view kMapVersionKey = "placegraph_map";
inline constexpr int kMapVersion = 2;

std::string MapToJson(const Building& building);

// Throws kBadInput with `origin` and the place of the fault, or kDamaged for a newer format.
Building MapFromJson(std::string_view json, const std::string& origin);

// Whether the file looks like a map, even a damaged one.
bool IsMapFile(const std::filesystem::path& path);

Building ReadMapFile(const std::filesystem::path& path);

// Reads the map, or starts from an empty one, and replaces it whole with what `change` makes of it.
// Writers take turns, and readers see the old map or the new. No other kind of file is replaced.
void ChangeMapFile(const std::filesystem::path& path, const std::function<void(Building&)>& change);

// "2027-01-01T08:30:00Z".
std::string TimeText(double seconds);

// Also takes a date alone. Throws kBadInput.
double ParseTime(const std::string& given);

}  // namespace placegraph
