#include "engine/api/guide/map_index.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/api/guide/destinations.hpp"
#include "engine/speech/requests.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"

namespace placegraph {

size_t MapIndex::Start(std::string_view name) const {
  if (const std::optional<size_t> room = rooms.Find(name)) return *room;
  const std::optional<Goal> found = FindPublished(WithoutFiller(Words(name)), /*is_nearest=*/false);
  if (!found || !found->rooms) return RoomNamed(known.building(), name);
  const std::vector<size_t>& some = *found->rooms;
  const std::vector<Building::Room>& all = known.building().rooms;
  // The boarding areas of one platform have one origin.
  if (some.size() > 1 &&
      (all[some[0]].origins.empty() || all[some[0]].origins != all[some.back()].origins)) {
    Fail(kNotFound, "\"{}\" fits {}, such as \"{}\" and \"{}\"; give a whole name or an id", name,
         Plural(some.size(), "place"), all[some[0]].name, all[some.back()].name);
  }
  return some[0];
}

void MapIndex::CheckChoice(std::string_view request, std::span<const size_t> some,
                           std::string_view site) const {
  constexpr size_t kMaxShown = 6;
  std::set<std::string> names;
  for (const size_t number : some) {
    const Building::Room& room = known.building().rooms[number];
    if ((site.empty() || room.site == site) && names.size() < kMaxShown)
      names.insert(SpokenName(room));
  }
  if (names.size() > 1)
    Fail(kNotFound, "\"{}\" may be \"{}\"; say which, or ask for the nearest", request,
         fmt::join(names, "\" or \""));
}

std::vector<size_t> MapIndex::Doorsteps(std::span<const size_t> some) const {
  std::vector<size_t> found;
  for (const size_t room : some) {
    if (WayOut(room) != room) found.push_back(WayOut(room));
  }
  return found;
}

size_t MapIndex::WayOut(size_t room) const {
  // A user may have added its door.
  const auto is_own = [&](const Arc& arc) {
    return known.building().connections[arc.way].id.empty();
  };
  const std::string& id = known.building().rooms[room].id;
  return id.empty() || std::ranges::any_of(ways.arcs[room], is_own)
             ? room
             : rooms.Find(DoorstepId(id)).value_or(room);
}

void MapIndex::IndexNames() const {
  const std::vector<Building::Room>& all = known.building().rooms;
  std::map<std::array<std::string, 3>, size_t> numbers;
  const auto add = [&](size_t room, const Sign& sign) {
    const auto [entry, is_new] =
        numbers.try_emplace({sign.label, sign.words, sign.text}, names_.size());
    if (is_new) names_.push_back({Interpret(sign), BareLetters(sign.words), Words(sign.words)});
    names_[entry->second].rooms.push_back(room);
  };
  // "Blue/Orange Line" is both.
  const auto written = [](const std::string& name) {
    return Sign{.label = "words",
                .words = ReplaceAll(HasDigit(name) ? name : ReplaceAll(name, "-", " "), "/", " ")};
  };
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].id.empty() || all[i].is_waypoint) continue;
    add(i, written(SpokenName(all[i])));
    for (const Building::Notice& sign : all[i].signs) {
      if (sign.label == "words") add(i, written(sign.words));
      if (sign.label != "words" && sign.direction.empty()) add(i, ToSign(sign));
    }
  }
}

std::optional<MapIndex::Goal> MapIndex::FindPublished(const std::string& wanted,
                                                      bool is_nearest) const {
  const std::vector<Building::Room>& all = known.building().rooms;
  std::call_once(has_names_, [&] { IndexNames(); });
  if (names_.empty()) return std::nullopt;
  const SignQuery query(wanted);
  const std::string key = BareLetters(wanted);
  std::array<std::set<size_t>, 2> found;  // By a whole name, and by some of its words.
  for (const Name& name : names_) {
    if (name.letters != key && !query.Matches(name.meaning)) continue;
    if (name.words == wanted) found[0].insert(name.rooms.begin(), name.rooms.end());
    found[1].insert(name.rooms.begin(), name.rooms.end());
  }
  std::set<std::string> meanings;
  for (const size_t room : found[1]) {
    if (meanings.size() < 2) meanings.insert(SpokenName(all[room]));
  }
  // Any exit or toilet will do, but not any platform.
  const bool is_kind = (!query.label.empty() && query.terms.empty()) || is_nearest;
  const bool is_whole = !found[0].empty() && !is_kind;
  const std::set<size_t>& some = found[is_whole ? 0 : 1];
  if (some.empty()) return std::nullopt;
  return Goal{is_kind || meanings.size() > 1 ? wanted : *meanings.begin(),
              std::vector(some.begin(), some.end()), !is_whole && !is_kind && meanings.size() > 1};
}

MapIndex::Goal MapIndex::FindGoal(std::string_view request) const {
  CheckObject({std::string(request)});
  const Building& building = known.building();
  // "bathroom" may be a room's name too, and "nearest bathroom" is only a kind.
  std::optional<size_t> named = rooms.Find(request);
  const std::string words = Words(named ? std::string(request) : Requested(request)),
                    wanted = WithoutFiller(words);
  const bool is_nearest = (' ' + words).find(" nearest ") != std::string::npos ||
                          (' ' + words).find(" closest ") != std::string::npos;
  if (!named && !is_nearest) named = rooms.Find(wanted);
  if (!named) {
    if (std::optional<Goal> published = FindPublished(wanted, is_nearest))
      return *std::move(published);
    named = RoomByNumber(building, wanted);
  }
  if (!named) {
    auto of_kind = RoomsOfKind(known, wanted, SignQuery(wanted));
    return {wanted, of_kind && of_kind->empty() ? RoomsOfFamily(known, wanted) : of_kind};
  }
  // A platform's id stands for all its boarding areas.
  std::vector<size_t> all = {*named};
  if (const std::string origin = IdOrigin(std::string(request));
      std::ranges::count(building.rooms[*named].origins, origin) > 0) {
    for (size_t i = *named + 1; i < building.rooms.size(); ++i) {
      if (std::ranges::count(building.rooms[i].origins, origin) > 0) all.push_back(i);
    }
  }
  return {SpokenName(building.rooms[*named]), all};
}

}  // namespace placegraph
