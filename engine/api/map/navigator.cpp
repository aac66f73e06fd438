#include <algorithm>
#include <cmath>
#include <ctime>
#include <numeric>

#include "engine/api/guide/avoidance.hpp"
#include "engine/api/guide/destinations.hpp"
#include "engine/api/open.hpp"
#include "engine/speech/requests.hpp"
#include "engine/speech/wording.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "graph/scenes/limits.hpp"
#include "graph/scenes/views.hpp"
#include "placegraph/map.hpp"
#include "query/route/instructions.hpp"
#include "query/route/object_search.hpp"
#include "query/things/thing_query.hpp"

namespace placegraph {
namespace {

// A route to an object that was never seen needs at least this chance of finding it.
constexpr double kMinChanceToRoute = 0.1;

double Now() { return static_cast<double>(std::time(nullptr)); }

const KnownRooms& RoomsOf(const Engine& engine) {
  const std::optional<KnownRooms>& rooms = EngineInternals::RoomsOf(engine);
  if (!rooms) Fail(kBadOption, "the engine has no map");
  return *rooms;
}

std::optional<double> KnownLength(std::span<const Paths::Leg> way) {
  double sum = 0;
  for (const Building::Connection& link : way) {
    if (!link.distance) return std::nullopt;
    sum += *link.distance;
  }
  return sum;
}

// To search a room costs about as much as to walk to the next.
double ChancePerMetre(double chance, const Paths& paths, size_t room) {
  return chance / (paths.Length(room) + paths.median_length());
}

std::optional<size_t> Nearest(std::span<const size_t> rooms, const Paths& paths) {
  const auto nearest =
      std::ranges::min_element(rooms, {}, [&](size_t room) { return paths.Length(room); });
  return nearest == rooms.end() || std::isinf(paths.Length(*nearest)) ? std::nullopt
                                                                      : std::optional(*nearest);
}

Route RouteTo(const Building& building, const Paths& paths, size_t room,
              std::optional<Pose> goal = {}) {
  const std::vector<Paths::Leg> way = paths.PathTo(room, goal);
  Route route = {true, building.rooms[room].name, {}, KnownLength(way)};
  for (const Paths::Leg& link : way) {
    const Building::Room& next = building.rooms[link.to];
    route.steps.push_back({next.name, link.distance, link.via, KindOf(link),
                           next.id.empty() ? next.node : next.id, link.end, link.id,
                           link.signposts[0]});
  }
  for (Instruction& each : Instructions(building, way))
    route.messages.push_back(std::move(each.message));
  return route;
}

std::optional<Pose> SeenFrom(const ObjectSearch::Estimate& estimate) {
  return estimate.seen ? estimate.seen->pose : std::nullopt;
}

Message::Reason ReasonFor(const ObjectSearch::Estimate& estimate, std::string_view object,
                          double now) {
  constexpr float kMinReported = 0.005F;
  const bool says_near = estimate.near != nullptr && estimate.chance >= 2 * kMinReported;
  if (!estimate.seen) {
    return {.share_of_rooms = estimate.scene_chance < kMinReported ? 0 : estimate.scene_chance,
            .near = says_near ? estimate.near->name : "",
            .looks_so = estimate.looks_so};
  }
  const Building::Thing& sighting = *estimate.seen;
  return {true, SpellingKey(sighting.name) == SpellingKey(object) ? "" : sighting.name,
          sighting.seen ? std::optional(now - *sighting.seen) : std::nullopt,
          estimate.share_seen_since > kMissedShare};
}

// The fallback: a route to the nearest sign that points to the goal.
Route RouteToSign(const KnownRooms& known, const Paths& paths, size_t from, const SignQuery& goal) {
  const auto points_there = [&](const SignMeaning& sign) {
    return sign.status == SignMeaning::Status::kOpen && goal.Matches(sign);
  };
  std::vector<size_t> signed_rooms;
  for (size_t i = 0; i < known.rooms().size(); ++i) {
    if (std::ranges::any_of(known.rooms()[i].signs, points_there)) signed_rooms.push_back(i);
  }
  const std::optional<size_t> room = Nearest(signed_rooms, paths);
  Route route = RouteTo(known.building(), paths, room.value_or(from));
  route.is_found = false;
  if (room) {
    route.messages.push_back({Message::SignInRoom{
        *std::ranges::find_if(known.rooms()[*room].signs, points_there), route.room}});
  }
  return route;
}

}  // namespace

struct Navigator::State {
  // Empty if the map has no views to look in, or the words cannot be embedded.
  std::vector<float> Thing(std::string_view object) const {
    const auto has_parts = [](const Building::Room& room) {
      return std::ranges::count(room.views, kLargePartView, &Building::View::model) > 0;
    };
    if (std::ranges::none_of(known.building().rooms, has_parts) ||
        !CanBeSought(known.classifier().resolver(), object))
      return {};
    if (auto builtin = BuiltinThing(known.classifier().resolver(), object)) return *builtin;
    return embed ? embed(object) : std::vector<float>();
  }

  // Returns `fallback` if no reachable room is likely enough.
  Route RouteToObject(std::string_view object, const Paths& paths, Route fallback) const {
    const double now = Now();
    const std::vector<ObjectSearch::Estimate> rooms =
        search.Search(object, Thing(object), now).rooms;
    // A room where it was seen beats one where it is only expected, however near.
    const bool was_seen =
        std::ranges::any_of(rooms, [](const auto& estimate) { return estimate.seen.has_value(); });
    std::pair<double, size_t> best;
    for (size_t i = 0; i < rooms.size(); ++i) {
      if (was_seen ? rooms[i].seen.has_value() : rooms[i].chance >= kMinChanceToRoute)
        best = std::max(best, {ChancePerMetre(std::pow(rooms[i].chance, 2), paths, i), i});
    }
    if (best.first == 0 && !was_seen) return fallback;
    if (best.first == 0) {
      const auto seen = std::ranges::max_element(rooms, {}, [](const auto& estimate) {
        return std::pair(estimate.seen.has_value(), estimate.chance);
      });
      const Message::SeenIn seen_in = {known.building().rooms[seen - rooms.begin()].name};
      fallback.messages.insert(fallback.messages.begin() + 1, {seen_in});
      return fallback;
    }
    Route route = RouteTo(known.building(), paths, best.second, SeenFrom(rooms[best.second]));
    route.messages.push_back(
        {Message::LookIn{route.room, ReasonFor(rooms[best.second], object, now)}});
    return route;
  }

  // Without its sentences.
  Route FindRoute(size_t start, std::string_view to, const Avoidance& avoidance,
                  std::span<const std::string> avoid) const;

  Engine engine;
  EmbedWords embed;
  const KnownRooms& known = RoomsOf(engine);
  MapIndex index{known};
  ObjectSearch search{known};
};

Navigator::Navigator(Engine engine, EmbedWords embed)
    : state_(new State{std::move(engine), std::move(embed)}) {}

Search Navigator::Where(std::string_view object, const SearchOptions& options) const {
  CheckObject({std::string(object)});
  const KnownRooms& known = state_->known;
  const Building& building = known.building();
  const double now = options.now.value_or(Now());
  const std::vector<float> thing = state_->Thing(Requested(object));
  // "my red mug" is a red mug, unless the map has it just so.
  const std::string name =
      known.FindName(object) ? std::string(object) : WithoutFiller(Requested(object));
  const ObjectSearch::Result found = state_->search.Search(name, thing, now);
  if (options.from.empty() && !options.avoid.empty()) Fail(kBadOption, "`avoid` needs `from`");
  std::optional<Paths> paths;
  if (!options.from.empty())
    paths.emplace(Avoidance(state_->index, options.avoid).From(state_->index.Start(options.from)));

  std::vector<size_t> order(building.rooms.size());
  std::iota(order.begin(), order.end(), 0);
  for (const std::string& searched : options.searched)
    std::erase(order, RoomNamed(building, searched));
  std::ranges::stable_sort(order, std::greater(), [&](size_t room) {
    const double chance = found.rooms[room].chance;
    return std::pair(paths ? ChancePerMetre(chance, *paths, room) : 0, chance);
  });
  if (options.top > 0) order.resize(std::min(order.size(), options.top));

  Search search = {std::string(object),
                   found.object || !thing.empty() || known.FindName(name) != nullptr};
  for (const size_t room : order) {
    const bool is_reachable = !paths || std::isfinite(paths->Length(room));
    const std::optional<Pose> pose = SeenFrom(found.rooms[room]);
    search.rooms.push_back(
        {building.rooms[room].name, known.rooms()[room].scene, found.rooms[room].chance,
         ToText(ReasonFor(found.rooms[room], name, now), state_->engine.language()),
         paths && is_reachable ? KnownLength(paths->PathTo(room, pose)) : std::nullopt,
         is_reachable, pose});
  }
  return search;
}

Route Navigator::FindRoute(std::string_view from, std::string_view to,
                           std::span<const std::string> avoid) const {
  const Avoidance avoidance(state_->index, avoid);
  const Building& building = state_->known.building();
  const size_t inside = state_->index.Start(from), start = state_->index.WayOut(inside);
  Route route = state_->FindRoute(start, to, avoidance, avoid);
  if (start != inside) {
    route.is_found = false;
    route.messages.insert(route.messages.begin(),
                          {Message::StartOutside{SpokenName(building.rooms[inside])}});
  }
  route.start = building.rooms[start].name;
  Message::MayHaveSteps doubt;
  for (const Route::Step& step : route.steps) {
    if (avoidance.MayHaveSteps({.kind = step.kind}))
      doubt.rooms.push_back(SpokenName({.name = step.room, .id = step.id}));
  }
  route.may_have_steps = !doubt.rooms.empty();
  if (route.may_have_steps)
    route.messages.insert(route.messages.begin(), {doubt, Message::Urgency::kHazard});
  for (const Message& message : route.messages)
    route.sentences.push_back(ToSpeech({&message, 1}, state_->engine.language()));
  return route;
}

Route Navigator::State::FindRoute(size_t start, std::string_view to, const Avoidance& avoidance,
                                  std::span<const std::string> avoid) const {
  const Building& building = known.building();
  const Paths paths = avoidance.From(start);
  const auto [name, rooms, is_ambiguous] = index.FindGoal(to);
  if (const std::optional<size_t> room = rooms ? Nearest(*rooms, paths) : std::nullopt) {
    if (is_ambiguous) index.CheckChoice(to, *rooms, building.rooms[start].site);
    Route route = RouteTo(building, paths, *room);
    if (route.steps.empty())
      route.messages.push_back({Message::AlreadyThere{SpokenName(building.rooms[*room])}});
    return route;
  }
  if (const std::optional<size_t> wall =
          rooms ? Nearest(index.Doorsteps(*rooms), paths) : std::nullopt) {
    Route route = RouteTo(building, paths, *wall);
    route.is_found = false;
    route.messages.insert(route.messages.begin(),
                          {Message::NoRoute{.goal = name, .has_no_door = true}});
    return route;
  }
  const std::string wanted = WithoutFiller(Words(Requested(to)));
  const SignQuery goal(wanted);
  const bool is_mapped = rooms && !rooms->empty();
  // On a published map, a sign for a place that cannot be reached leads to a dead end.
  if (is_mapped && !building.rooms[rooms->front()].id.empty()) {
    return {.room = building.rooms[start].name,
            .messages = {{Message::NoRoute{name, {avoid.begin(), avoid.end()}}}}};
  }
  Route by_sign = RouteToSign(known, paths, start, goal);
  // A sign beats a guess, and an object is sought only if no room is meant.
  const bool has_sign = !by_sign.messages.empty(), is_seen = known.FindName(wanted) != nullptr;
  const bool is_unknown = !rooms && !has_sign && !is_seen && !goal.is_toilet &&
                          !known.classifier().resolver().FindSame(wanted);
  by_sign.messages.insert(by_sign.messages.begin(),
                          {Message::NoRoute{.goal = is_unknown ? Requested(to) : name,
                                            .avoided = {avoid.begin(), avoid.end()},
                                            .has_only_sign = has_sign && !is_mapped && !is_seen,
                                            .is_unknown = is_unknown}});
  // "kitchen 2" is a room that the map lacks, not an object.
  const bool is_numbered = wanted.find_first_of("0123456789") != std::string_view::npos;
  // Nor is "men's toilet" an object that any restroom may have.
  const bool is_room = rooms || is_numbered || goal.is_toilet;
  if (!is_mapped && !is_seen && !has_sign && !goal.is_toilet) {
    const std::optional<size_t> meant = RoomWithWords(building, wanted);
    if (meant && (is_room || !known.classifier().resolver().FindSame(wanted))) {
      by_sign.messages.push_back({Message::DidYouMean{building.rooms[*meant].name}});
      return by_sign;
    }
  }
  if (is_mapped || (!is_seen && (is_room || has_sign))) return by_sign;
  if (!is_seen && !known.classifier().resolver().FindSame(wanted)) {
    if (const std::vector<std::string> meant = SuggestRooms(building, wanted); !meant.empty()) {
      by_sign.messages.push_back({Message::DidYouMean{meant[0]}});
      return by_sign;
    }
  }
  return RouteToObject(wanted, paths, std::move(by_sign));
}

}  // namespace placegraph
