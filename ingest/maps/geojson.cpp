#include "graph/base/fail.hpp"
#include "ingest/json/value.hpp"
#include "ingest/maps/features.hpp"

namespace placegraph {
namespace {

std::string Flattened(Json value) {
  if (value.is_bool()) return value.get_bool().value() ? "yes" : "no";
  if (value.is_object()) {
    const std::optional<Json> best = Field(value, {"id", "en", "type"});
    return best                         ? Flattened(*best)
           : Members(value).size() == 0 ? ""
                                        : Flattened(Members(value).begin().value());
  }
  if (!value.is_array()) return value.is_null() ? "" : Id(value, "a property");
  std::string joined;
  for (const Json item : List(value, "")) joined += (joined.empty() ? "" : ";") + Flattened(item);
  return joined;
}

LonLat PlaceIn(Json position) {
  std::vector<double> numbers;
  for (const Json number : List(position, "a position"))
    numbers.push_back(Number(number).value_or(NAN));
  if (numbers.size() < 2) Fail(kBadInput, "a position needs a longitude and a latitude");
  return {numbers[0], numbers[1]};
}

std::vector<LonLat> LineIn(Json positions) {
  std::vector<LonLat> line;
  for (const Json position : List(positions, "a line")) line.push_back(PlaceIn(position));
  return line;
}

void SetShape(std::string_view type, Json coordinates, Feature& feature) {
  using enum Feature::Shape;
  if (type == "Point") feature.rings = {{PlaceIn(coordinates)}};
  if (type == "LineString") feature.rings = {LineIn(coordinates)};
  if (type == "Polygon") {
    for (const Json ring : List(coordinates, "a polygon")) feature.rings.push_back(LineIn(ring));
  }
  std::erase_if(feature.rings, [](const auto& ring) { return ring.empty(); });
  feature.shape = feature.rings.empty() ? kNone
                  : type == "Point"     ? kPoint
                  : type == "Polygon"   ? kPolygon
                                        : kLine;
}

void AddFeature(Json json, size_t number, std::vector<Feature>& features) {
  constexpr size_t kMaxCopiedTags = 1'000'000;
  if (!json.is_object()) Fail(kBadInput, "it is no JSON object");
  Feature feature;
  if (const auto properties = Field(json, {"properties"}); properties && properties->is_object()) {
    const auto nested = Field(*properties, {"tags"});
    for (const auto [key, value] : Members(nested && nested->is_object() ? *nested : *properties))
      feature.tags.emplace(key, Flattened(value));
  }
  const auto id = Field(json, {"id"});
  feature.id = id                        ? Id(*id, "an id")
               : !feature["@id"].empty() ? std::string(feature["@id"])
                                         : fmt::format("feature/{}", number);
  const auto geometry = Field(json, {"geometry"});
  const auto coordinates =
      geometry && geometry->is_object() ? Field(*geometry, {"coordinates"}) : std::nullopt;
  const std::string_view type = coordinates ? TextField(*geometry, {"type"}) : "";
  if (!coordinates || !type.starts_with("Multi")) {
    if (coordinates) SetShape(type, *coordinates, feature);
    return features.push_back(std::move(feature));
  }
  size_t parts = 0;
  for (const Json part : List(*coordinates, "a geometry")) {
    if (++parts * feature.tags.size() > kMaxCopiedTags) Fail(kBadInput, "it has too many parts");
    Feature& copy = features.emplace_back(feature);
    if (parts > 1) copy.id += fmt::format("#{}", parts);
    SetShape(type.substr(std::string_view("Multi").size()), part, copy);
  }
}

}  // namespace

std::vector<Feature> ReadGeoJson(std::string text) {
  std::vector<Feature> features;
  if (text.empty()) return features;
  JsonParser parser;
  const Json root = parser.ParseUnpadded(std::move(text));
  if (!root.is_object()) Fail(kBadInput, "it is no FeatureCollection");
  const auto list = Field(root, {"features"});
  if (!list) AddFeature(root, 1, features);
  if (!list) return features;
  size_t number = 0;
  for (const Json json : List(*list, "\"features\"")) {
    try {
      AddFeature(json, ++number, features);
    } catch (const Error& error) {
      Fail(kBadInput, "feature {}: {}", number, error.what());
    }
  }
  return features;
}

}  // namespace placegraph
