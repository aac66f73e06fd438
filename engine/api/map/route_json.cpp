#include "graph/base/json.hpp"
#include "graph/map/pose_json.hpp"
#include "graph/map/ways.hpp"
#include "placegraph/map.hpp"

namespace placegraph {

std::string ToJson(const Search& search) {
  OrderedJson rooms = OrderedJson::array();
  for (const Search::Place& place : search.rooms) {
    rooms.push_back({{"room", place.room},
                     {"scene", TextOrNull(place.scene)},
                     {"probability", Rounded(place.probability)},
                     {"reason", place.reason},
                     {"distance", RoundedOrNull(place.distance)},
                     {"reachable", place.is_reachable},
                     {"pose", PoseJson(place.pose)}});
  }
  return JsonText({{"object", search.object}, {"known", search.is_known}, {"rooms", rooms}},
                  /*ensure_ascii=*/true);
}

std::string ToJson(const Route& route) {
  OrderedJson steps = OrderedJson::array();
  for (const Route::Step& step : route.steps)
    steps.push_back({{"room", step.room},
                     {"distance", RoundedOrNull(step.distance)},
                     {"via", TextOrNull(step.via)},
                     {"kind", NameOf(step.kind)},
                     {"id", TextOrNull(step.id)},
                     {"pose", PoseJson(step.pose)},
                     {"way_id", TextOrNull(step.way_id)},
                     {"signposted", TextOrNull(step.signposted)}});
  return JsonText({{"found", route.is_found},
                   {"room", route.room},
                   {"may_have_steps", route.may_have_steps},
                   {"distance", RoundedOrNull(route.distance)},
                   {"steps", steps},
                   {"sentences", route.sentences}},
                  /*ensure_ascii=*/true);
}

}  // namespace placegraph
