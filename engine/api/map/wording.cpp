#include "engine/api/map/wording.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/api/sign_phrases.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"

namespace placegraph {
namespace {

using Json = nlohmann::ordered_json;

std::string Ago(double seconds) {
  for (const auto& [unit, name] : {std::pair(86'400, "day"), {3600, "hour"}, {60, "minute"}}) {
    if (seconds >= unit) return Plural(static_cast<size_t>(seconds / unit), name) + " ago";
  }
  return "just now";
}

Json OrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json OrNull(std::optional<double> number) {
  return number ? Json(std::round(*number * 1e4) / 1e4) : Json();
}

std::string Line(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

}  // namespace

std::string Reason(const ObjectSearch::Odds& odds, std::string_view object, double now) {
  if (odds.seen != nullptr) {
    const bool is_namesake = SpellingKey(odds.seen->name) != SpellingKey(object);
    return (is_namesake ? Spoken(odds.seen->name) + ' ' : "") + "seen there" +
           (odds.seen->seen ? ' ' + Ago(now - *odds.seen->seen) : "") +
           (odds.share_seen_since > kMostOfRoom ? ", but not on a later visit" : "");
  }
  constexpr float kLeastToSay = 0.005F;
  std::string reason =
      odds.of_kind < kLeastToSay ? "" : fmt::format("in {} of such rooms", Percent(odds.of_kind));
  if (odds.near != nullptr && odds.chance >= 2 * kLeastToSay)
    reason += (reason.empty() ? "" : ", and ") + ("often near the " + Spoken(odds.near->name));
  return reason.empty() ? "nothing speaks for it" : reason;
}

std::string Sentence(const Route::Step& step) {
  const std::string room = RoomPhrase(step.room);
  const std::string length =
      step.distance ? ", " + Plural(std::max<size_t>(1, std::lround(*step.distance)), "metre") : "";
  return step.via.empty() ? fmt::format("Go to {}{}.", room, length)
                          : fmt::format("Take {} to {}{}.", RoomPhrase(step.via), room, length);
}

std::string Sentence(const Building::Notice& sign, std::string_view room) {
  return fmt::format("In {}, a sign says {}{}.", RoomPhrase(room),
                     ToText(Answer::Direction{sign.label, sign.direction, sign.text, sign.words}),
                     sign.direction.empty() ? "" : ", as you face it");
}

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
