#pragma once

#include <string>
#include <vector>

#include "ingest/maps/draft.hpp"
#include "ingest/maps/features.hpp"

// OpenStreetMap's Simple Indoor Tagging, with its footways and platforms.
namespace placegraph {

// What the tags of a feature make it. More than one may hold.
bool IsOsmArea(const Feature& feature);
bool IsOsmWall(const Feature& feature);
bool IsFootway(const Feature& feature);
bool IsOsmDoor(const Feature& feature);
bool IsOsmLift(const Feature& feature);
bool IsOsmEntrance(const Feature& feature);
bool IsOsmPlatform(const Feature& feature);
bool IsOsmAmenity(const Feature& feature);
// For staff, for emergencies, or shut.
bool IsClosedToPublic(const Feature& feature);
bool BarsWheelchairs(const Feature& feature);
bool IsOfUse(const Feature& feature);

// In rising order, from "0", "-1;0" or "0-3", and `repeat_on`. Empty if it has none.
std::vector<double> LevelsOf(const Feature& feature);

// Its name and kind, with no position or level.
Building::Room DescribeOsm(const Feature& feature);

// With a station, only what lies within 400 m of the feature of that name or id.
void ReadOsm(std::vector<Feature> features, const std::string& station, Draft& draft);

}  // namespace placegraph
