#include <algorithm>

#include "graph/base/text.hpp"
#include "ingest/core/values.hpp"
#include "ingest/maps/osm.hpp"

namespace placegraph {
namespace {

bool Is(const Feature& feature, std::string_view key, std::string_view values) {
  return !feature[key].empty() && IsOneOf(feature[key], values);
}

bool Has(const Feature& feature, std::string_view key) {
  return !feature[key].empty() && feature[key] != "no";
}

// As in "8%" or "1.2 m".
std::optional<double> LeadingNumber(std::string_view text) {
  return ParseNumber(text.substr(0, text.find_first_not_of("+-0123456789.,")));
}

// In metres. The narrowest that any of its tags gives.
double WidthOf(const Feature& feature) {
  double width = INFINITY;
  for (const char* key : {"width", "door:width", "maxwidth:physical", "est_width"}) {
    const std::string_view text = feature[key];
    const size_t feet = text.find('\'');
    const double unit = text.ends_with("cm")                                     ? 0.01
                        : text.ends_with("mm")                                   ? 0.001
                        : feet != std::string_view::npos || text.ends_with("ft") ? 0.3048
                        : text.ends_with('"') || text.ends_with("in")            ? 0.0254
                                                                                 : 1;
    const double inches =
        feet == std::string_view::npos ? 0 : LeadingNumber(Trim(text.substr(feet + 1))).value_or(0);
    width = std::min(width, LeadingNumber(text).value_or(INFINITY) * unit + 0.0254 * inches);
  }
  return width;
}

}  // namespace

bool IsOsmPlatform(const Feature& feature) {
  return Is(feature, "railway", "platform") || Is(feature, "public_transport", "platform") ||
         Is(feature, "highway", "platform");
}

bool IsOsmArea(const Feature& feature) {
  const bool is_filled = Is(feature, "area", "yes") || Is(feature, "type", "multipolygon");
  return Is(feature, "indoor", "room area corridor column") || IsOsmPlatform(feature) ||
         Is(feature, "highway", "elevator") ||
         (is_filled && Is(feature, "highway", "pedestrian footway corridor"));
}

bool IsOsmWall(const Feature& feature) {
  return Is(feature, "indoor", "wall") ||
         Is(feature, "barrier",
            "yes wall fence handrail railing guard_rail retaining_wall hedge rope chain");
}

bool IsFootway(const Feature& feature) {
  return Is(feature, "highway", "footway steps corridor pedestrian path elevator") ||
         IsOsmPlatform(feature);
}

bool IsOsmEntrance(const Feature& feature) {
  return Has(feature, "entrance") ||
         Is(feature, "railway", "subway_entrance train_station_entrance");
}

// door=no is an opening with no leaf.
bool IsOsmDoor(const Feature& feature) {
  return !feature["door"].empty() || Is(feature, "indoor", "door") || IsOsmEntrance(feature) ||
         Is(feature, "barrier", "gate turnstile full-height_turnstile entrance");
}

bool IsOsmLift(const Feature& feature) {
  return Is(feature, "highway", "elevator") || Is(feature, "room", "elevator") ||
         (Is(feature, "elevator", "yes") && Is(feature, "indoor", "room") &&
          feature["name"].empty());
}

bool IsOsmAmenity(const Feature& feature) {
  return Is(feature, "amenity", "toilets") ||
         (!feature["name"].empty() &&
          (Has(feature, "amenity") || Has(feature, "shop") || Has(feature, "office")));
}

bool IsClosedToPublic(const Feature& feature) {
  const std::string_view access = feature[feature["foot"].empty() ? "access" : "foot"];
  return (!access.empty() && IsOneOf(access, "no private emergency employees delivery")) ||
         Is(feature, "locked", "yes") || Is(feature, "entrance", "emergency service garage") ||
         Is(feature, "exit", "emergency") || Is(feature, "disused", "yes") ||
         Is(feature, "construction", "yes") || Is(feature, "opening_hours", "closed off") ||
         Is(feature, "operational_status", "broken closed out_of_order out_of_service") ||
         (Is(feature, "foot:forward", "no") && Is(feature, "foot:backward", "no")) ||
         (feature.shape == Feature::Shape::kPoint && !IsOsmDoor(feature) &&
          Is(feature, "barrier", "wall fence retaining_wall hedge"));
}

bool BarsWheelchairs(const Feature& feature) {
  const std::string_view incline = feature["incline"];
  const double slope = std::abs(LeadingNumber(incline).value_or(0));
  return Is(feature, "wheelchair", "no") || Is(feature, "kerb", "raised") ||
         Is(feature, "barrier", "turnstile full-height_turnstile stile kissing_gate step") ||
         LeadingNumber(feature["step_count"]) > 0 || Is(feature, "door", "revolving") ||
         (feature.shape == Feature::Shape::kPoint && Is(feature, "highway", "steps")) ||
         WidthOf(feature) < kNarrowestForWheelchairs ||
         (incline.ends_with("°") ? std::tan(slope * std::numbers::pi / 180) : slope / 100) >
             kSteepestForWheelchairs;
}

bool IsOfUse(const Feature& feature) {
  return IsOsmArea(feature) || IsOsmWall(feature) || IsFootway(feature) || IsOsmDoor(feature) ||
         IsOsmAmenity(feature) || Has(feature, "barrier") || Has(feature, "kerb") ||
         Is(feature, "railway", "station halt") || Is(feature, "public_transport", "station") ||
         (Has(feature, "building") && !feature["name"].empty());
}

std::vector<double> LevelsOf(const Feature& feature) {
  constexpr int kMostLevels = 200;
  std::vector<double> levels;
  const std::string all =
      ReplaceAll(std::string(feature["level"]) + ';' + std::string(feature["repeat_on"]), ",", ";");
  for (const std::string_view item : Split(all, ';')) {
    const size_t dash = item.find('-', 1);
    const auto first = ParseNumber(item.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : ParseNumber(item.substr(dash + 1));
    if (!first || !last || std::max(std::abs(*first), std::abs(*last)) > kMostLevels) continue;
    for (int i = 0; i <= std::abs(*last - *first) && levels.size() < kMostLevels; ++i)
      levels.push_back(std::min(*first, *last) + i);
  }
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  return levels;
}

Building::Room DescribeOsm(const Feature& feature) {
  Building::Room room = {.name = std::string(feature["name"]),
                         .bars_wheelchairs = BarsWheelchairs(feature),
                         .id = feature.id};
  const std::string ref = ReplaceAll(
      std::string(feature[feature["local_ref"].empty() ? "ref" : "local_ref"]), ";", "/");
  std::string kind = std::string(
                  feature[Has(feature, "room") && feature["room"] != "yes" ? "room" : "indoor"]),
              numbered = ref;
  bool is_goal = !Words(room.name + ref).empty();
  if (IsOsmPlatform(feature)) {
    kind = "platform", room.scene = "train_station/platform", is_goal = true;
    if (!ref.empty()) numbered = "Platform " + ref;
  } else if (Is(feature, "amenity", "toilets") || Is(feature, "room", "toilet toilets")) {
    kind = "toilets", room.scene = "restroom/indoor", is_goal = true;
  } else if (IsOsmLift(feature)) {
    kind = "lift", room.scene = "elevator/interior";
  } else if (Is(feature, "stairs", "yes") || Is(feature, "room", "stairs")) {
    kind = "stairs", room.scene = "staircase";
  } else if (IsOsmDoor(feature)) {
    kind = IsOsmEntrance(feature) ? "entrance" : "door";
    if (!ref.empty() && IsOsmEntrance(feature)) numbered = "Exit " + ref;
  }
  if (Words(room.name).empty())
    room.name = !Words(numbered).empty() ? numbered : Words(kind).empty() ? "point" : kind;
  room.is_scene_given = !room.scene.empty();
  room.is_waypoint = !is_goal;
  for (const std::string_view name :
       {std::string_view(numbered), feature["name:en"], feature["alt_name"]})
    AddName(room, std::string(name));
  if (IsOsmEntrance(feature)) MarkEntrance(room);
  return room;
}

}  // namespace placegraph
