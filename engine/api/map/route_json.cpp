#include <cmath>
#include <nlohmann/json.hpp>

#include "placegraph/map.hpp"

namespace placegraph {
namespace {

using Json = nlohmann::ordered_json;

Json OrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json OrNull(std::optional<double> number) {
  return number ? Json(std::round(*number * 1e4) / 1e4) : Json();
}

std::string Line(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

}  // namespace

std::string ToJson(const Search& search) {
  Json rooms = Json::array();
  for (const Search::Place& place : search.rooms) {
    rooms.push_back({{"room", place.room},
                     {"scene", OrNull(place.scene)},
                     {"probability", OrNull(place.probability)},
                     {"reason", place.reason},
                     {"distance", OrNull(place.distance)},
                     {"reachable", place.is_reachable}});
  }
  return Line({{"object", search.object}, {"known", search.is_known}, {"rooms", rooms}});
}

std::string ToJson(const Route& route) {
  Json steps = Json::array();
  for (const Route::Step& step : route.steps)
    steps.push_back(
        {{"room", step.room}, {"distance", OrNull(step.distance)}, {"via", OrNull(step.via)}});
  return Line({{"found", route.is_found},
               {"room", route.room},
               {"distance", OrNull(route.distance)},
               {"steps", steps},
               {"sentences", route.sentences}});
}

}  // namespace placegraph
