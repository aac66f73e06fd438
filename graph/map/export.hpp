#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "placegraph/building.hpp"

// Maps for other programs. Both throw kBadInput if nothing has a position.
namespace placegraph {

inline constexpr std::string_view kExportSignature =
    R"({"type":"FeatureCollection","name":"placegraph")";

// In longitude and latitude if the map has an origin, and else in its own metres.
std::string ToGeoJson(const Building& building, std::optional<double> level);

// As Nav2's GeoJsonGraphFileLoader reads it, with only the ways that a wheeled robot can take now.
// Throws kBadOption if the map has several levels and none is given.
std::string ToNav2Graph(const Building& building, std::optional<double> level);

}  // namespace placegraph
