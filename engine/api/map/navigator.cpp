#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <numeric>

#include "engine/api/map/destinations.hpp"
#include "engine/api/map/wording.hpp"
#include "engine/api/open.hpp"
#include "engine/api/sign_phrases.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/names/sign_words.hpp"
#include "graph/scenes/limits.hpp"
#include "placegraph/speech.hpp"

namespace placegraph {
namespace {

// A route to a thing that was never seen needs at least this chance of it.
constexpr double kWorthATry = 0.1;

double Now() { return static_cast<double>(std::time(nullptr)); }

const KnownRooms& RoomsOf(const Engine& engine) {
  const std::optional<KnownRooms>& rooms = EngineInternals::RoomsOf(engine);
  if (!rooms) Fail(kBadOption, "the engine has no map");
  return *rooms;
}

std::optional<double> KnownLength(std::span<const Building::Connection> way) {
  double sum = 0;
  for (const Building::Connection& link : way) {
    if (!link.distance) return std::nullopt;
    sum += *link.distance;
  }
  return sum;
}

// To search a room costs about as much as to walk to the next.
double Promise(double chance, const Paths& paths, size_t room) {
  return chance / (paths.Length(room) + paths.usual_length());
}

std::optional<size_t> Nearest(std::span<const size_t> rooms, const Paths& paths) {
  const auto nearest =
      std::ranges::min_element(rooms, {}, [&](size_t room) { return paths.Length(room); });
  return nearest == rooms.end() || std::isinf(paths.Length(*nearest)) ? std::nullopt
                                                                      : std::optional(*nearest);
}

Route RouteTo(const Building& building, const Paths& paths, size_t room) {
  const std::vector<Building::Connection> way = paths.WayTo(room);
  Route route = {true, building.rooms[room].name, {}, KnownLength(way)};
  for (const Building::Connection& link : way) {
    route.steps.push_back({building.rooms[link.to].name, link.distance, link.via});
    route.sentences.push_back(Sentence(route.steps.back()));
  }
  return route;
}

// "Gents" or "wheelchair toilet", but not "toilet paper".
bool IsSomeToilet(std::string_view words) {
  const std::string label = Understand(words).label;
  return label.ends_with("toilet") || label == "accessibility" ||
         Understand(words.substr(words.rfind(' ') + 1)).label.ends_with("toilet");
}

// For want of a way there, the way to the nearest sign that points to it.
Route RouteToSign(const Building& building, const Paths& paths, size_t from, std::string_view to,
                  std::string refusal) {
  const auto points_there = [&](const Building::Notice& sign) {
    return IsSignFor({.label = sign.label, .text = sign.text, .words = sign.words}, to) &&
           !Understand(sign.words).is_denial;
  };
  std::vector<size_t> signed_rooms;
  for (size_t i = 0; i < building.rooms.size(); ++i) {
    if (std::ranges::any_of(building.rooms[i].signs, points_there)) signed_rooms.push_back(i);
  }
  const std::optional<size_t> room = Nearest(signed_rooms, paths);
  Route route = RouteTo(building, paths, room.value_or(from));
  route.is_found = false;
  route.sentences.insert(route.sentences.begin(), std::move(refusal));
  if (room)
    route.sentences.push_back(
        Sentence(*std::ranges::find_if(building.rooms[*room].signs, points_there), route.room));
  return route;
}

}  // namespace

struct Navigator::State {
  // `refusal` is the answer if no room that can be reached is worth a try.
  Route RouteToObject(std::string_view object, const Paths& paths, Route refusal) const {
    const double now = Now();
    const std::vector<ObjectSearch::Odds> rooms = search.Search(object, now).rooms;
    // Where it was seen goes before where it is only expected, however near that is.
    const bool was_seen =
        std::ranges::any_of(rooms, [](const auto& odds) { return odds.seen != nullptr; });
    std::pair<double, size_t> best;
    for (size_t i = 0; i < rooms.size(); ++i) {
      if (was_seen ? rooms[i].seen != nullptr : rooms[i].chance >= kWorthATry)
        best = std::max(best, {Promise(std::pow(rooms[i].chance, 2), paths, i), i});
    }
    if (best.first == 0 && !was_seen) return refusal;
    if (best.first == 0) {
      const auto seen = std::ranges::max_element(
          rooms, {}, [](const auto& odds) { return std::pair(odds.seen != nullptr, odds.chance); });
      refusal.sentences.insert(
          refusal.sentences.begin() + 1,
          fmt::format("It was seen in {}.",
                      RoomPhrase(known.building().rooms[seen - rooms.begin()].name)));
      return refusal;
    }
    Route route = RouteTo(known.building(), paths, best.second);
    route.sentences.push_back(
        fmt::format("{}Look in {}: {}.", was_seen ? "" : "It was never seen. ",
                    RoomPhrase(route.room), Reason(rooms[best.second], object, now)));
    return route;
  }

  Engine engine;
  const KnownRooms& known = RoomsOf(engine);
  ObjectSearch search{known};
};

Navigator::Navigator(Engine engine) : state_(new State{std::move(engine)}) {}

Search Navigator::Where(std::string_view object, const SearchOptions& options) const {
  CheckObject({std::string(object)});
  const KnownRooms& known = state_->known;
  const Building& building = known.building();
  const double now = options.now.value_or(Now());
  const ObjectSearch::Result found = state_->search.Search(object, now);
  if (options.from.empty() && !options.avoid.empty()) Fail(kBadOption, "`avoid` needs `from`");
  std::optional<Paths> paths;
  if (!options.from.empty())
    paths.emplace(PathsAvoiding(known, RoomNamed(building, options.from), options.avoid));

  std::vector<size_t> order(building.rooms.size());
  std::iota(order.begin(), order.end(), 0);
  for (const std::string& searched : options.searched)
    std::erase(order, RoomNamed(building, searched));
  std::ranges::stable_sort(order, std::greater(), [&](size_t room) {
    const double chance = found.rooms[room].chance;
    return std::pair(paths ? Promise(chance, *paths, room) : 0, chance);
  });
  if (options.top > 0) order.resize(std::min(order.size(), options.top));

  Search search = {std::string(object), found.object || known.FindName(object) != nullptr};
  for (const size_t room : order) {
    const bool is_reachable = !paths || std::isfinite(paths->Length(room));
    search.rooms.push_back({building.rooms[room].name, known.rooms()[room].scene,
                            found.rooms[room].chance, Reason(found.rooms[room], object, now),
                            paths && is_reachable ? KnownLength(paths->WayTo(room)) : std::nullopt,
                            is_reachable});
  }
  return search;
}

Route Navigator::FindRoute(std::string_view from, std::string_view to,
                           std::span<const std::string> avoid) const {
  CheckObject({std::string(to)});
  const KnownRooms& known = state_->known;
  const Building& building = known.building();
  const size_t start = RoomNamed(building, from);
  const Paths paths = PathsAvoiding(known, start, avoid);

  // "bathroom" may be a room's name too, and "nearest bathroom" is only a kind.
  const std::string words = Words(to);
  std::string_view wanted = words;
  if (wanted.starts_with("the ")) wanted.remove_prefix(4);
  const bool is_nearest = wanted.starts_with("nearest ");
  if (is_nearest) wanted.remove_prefix(8);
  const std::optional<size_t> named = is_nearest ? std::nullopt : FindRoom(building, to);
  const auto rooms = named ? std::vector{*named} : RoomsOfKind(known, wanted);
  if (const std::optional<size_t> room = rooms ? Nearest(*rooms, paths) : std::nullopt) {
    Route route = RouteTo(building, paths, *room);
    if (route.steps.empty())
      route.sentences.push_back(fmt::format("You are in {}.", RoomPhrase(route.room)));
    return route;
  }
  const bool is_mapped = rooms && !rooms->empty();
  const std::string refusal = fmt::format(
      "The map has no way to {}{}.", RoomPhrase(named ? building.rooms[*named].name : wanted),
      avoid.empty() ? "" : fmt::format(" that avoids {}", fmt::join(avoid, " and ")));
  Route by_sign = RouteToSign(building, paths, start, wanted, refusal);
  // A sign goes before a guess, and an object is sought only if no room is meant.
  const bool has_sign = by_sign.sentences.size() > 1, is_seen = known.FindName(wanted) != nullptr;
  if (has_sign && !is_mapped && !is_seen)
    by_sign.sentences[0] = fmt::format("The map has only a sign for {}.", RoomPhrase(wanted));
  // "kitchen 2" is a room that the map lacks, and no thing.
  const bool is_numbered = wanted.find_first_of("0123456789") != std::string_view::npos;
  // Nor is the "men's toilet" a thing that any restroom may have.
  const bool is_room = rooms || is_numbered || IsSomeToilet(wanted);
  if (is_mapped || (!is_seen && (is_room || has_sign))) return by_sign;
  if (!is_seen && !known.classifier().resolver().FindSame(wanted)) {
    if (const std::vector<std::string> meant = SuggestRooms(building, wanted); !meant.empty()) {
      by_sign.sentences.push_back(fmt::format("Did you mean {}?", RoomPhrase(meant[0])));
      return by_sign;
    }
  }
  return state_->RouteToObject(wanted, paths, std::move(by_sign));
}

}  // namespace placegraph
