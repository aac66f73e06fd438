#include "query/route/object_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/map/rooms.hpp"
#include "graph/names/rules.hpp"
#include "graph/scenes/list_reader.hpp"

namespace placegraph {
namespace {

// In seconds: until a thing is as likely to have been moved as not.
constexpr double kHour = 3600, kOfCarried = 8 * kHour, kOfLoose = 14 * 24 * kHour,
                 kOfFixed = 5 * 365 * 24 * kHour;
constexpr double kOfSighting = 0.97;  // A detector may have been wrong.
// What is left of a sighting of a thing that moves, once one has been seen elsewhere since.
constexpr double kOfOvertaken = 0.5;
constexpr double kOfNoticing = 0.9;  // That a visit which saw all else would have seen it too.
// Keeps the home of a thing that was seen there long ago above the rooms where it never was.
constexpr double kOfHabit = 0.3;

// A thing this near to the object is named as a reason.
constexpr float kTellingNearness = 0.5F;

// Where the object is found, as a vector of length 1. Better known scenes weigh more.
std::vector<Occurrence> Haunts(const Graph& graph, ObjectId object) {
  std::vector<Occurrence> scenes = graph.Occurrences(object);
  float squares = 0;
  for (auto& [scene, chance] : scenes) {
    chance *= std::pow(static_cast<float>(graph.scenes[scene].EffectiveImages()), 0.25F);
    squares += chance * chance;
  }
  for (Occurrence& each : scenes) each.chance /= std::sqrt(squares);
  return scenes;
}

double Fullness(const KnownRooms::Room& room, const Fitted& fitted) {
  // Of a room with nothing listed, nothing is known.
  return room.names.empty()
             ? 1
             : std::sqrt(static_cast<double>(room.names.size()) / fitted.search_usual_objects);
}

}  // namespace

ObjectSearch::ObjectSearch(const KnownRooms& known) : known_(known) {
  const NameResolver& resolver = known.classifier().resolver();
  for (const KnownRooms::Name& name : known.names()) {
    const bool tells = name.object && !resolver.IsBackground(*name.object);
    haunts_.push_back(tells ? Haunts(resolver.graph(), *name.object) : std::vector<Occurrence>());
  }
  for (const Rule& rule : ParseRules(embedded::Vocabulary("mobility.txt"))) {
    for (const std::string_view item : rule.items) {
      if (const auto object = resolver.FindSame(item))
        half_lives_.emplace_back(*object, rule.head == "fixed" ? kOfFixed : kOfCarried);
    }
  }
}

double ObjectSearch::HalfLife(std::optional<ObjectId> object) const {
  if (!object) return kOfLoose;
  std::vector<ObjectId> nearest_first = known_.classifier().resolver().Broader(*object);
  nearest_first.insert(nearest_first.begin(), *object);
  for (const ObjectId kind : nearest_first) {
    const auto listed = std::ranges::find(half_lives_, kind, &std::pair<ObjectId, double>::first);
    if (listed != half_lives_.end()) return listed->second;
  }
  return kOfLoose;
}

// An electric kettle is a kettle, but no other mug is "Anna's mug".
std::vector<const KnownRooms::Name*> ObjectSearch::Namesakes(std::string_view name,
                                                             std::optional<ObjectId> object) const {
  std::vector<const KnownRooms::Name*> namesakes;
  const KnownRooms::Name* own = known_.FindName(name);
  for (const KnownRooms::Name& each : known_.names()) {
    if (&each == own || (object && !each.is_accessory &&
                         (each.object == object || std::ranges::count(each.broader, *object) > 0)))
      namesakes.push_back(&each);
  }
  return namesakes;
}

void ObjectSearch::AddExpected(ObjectId object, std::vector<Odds>& rooms) const {
  const Graph& graph = known_.classifier().graph();
  std::vector<float> in_scene(graph.scenes.size()), own_haunts(in_scene.size());
  for (const auto [scene, chance] : graph.Occurrences(object)) in_scene[scene] = chance;
  for (const auto [scene, weight] : Haunts(graph, object)) own_haunts[scene] = weight;
  // For each thing: how alike its haunts are to the object's, and the object's chance in them.
  std::vector<float> nearness(haunts_.size()), beside(haunts_.size());
  for (size_t name = 0; name < haunts_.size(); ++name) {
    // A room that has one kind of sink is no likelier to have another.
    const KnownRooms::Name& thing = known_.names()[name];
    if (thing.object == object || std::ranges::count(thing.broader, object) > 0) continue;
    float total = 1e-9F;
    for (const auto [scene, weight] : haunts_[name]) {
      nearness[name] += weight * own_haunts[scene];
      beside[name] += weight * in_scene[scene];
      total += weight;
    }
    beside[name] /= total;
  }
  for (size_t i = 0; i < rooms.size(); ++i) {
    const KnownRooms::Room& room = known_.rooms()[i];
    Odds& odds = rooms[i];
    for (const auto [scene, chance] : room.kinds) odds.of_kind += chance * in_scene[scene];
    if (room.names.empty()) {
      odds.chance += odds.of_kind;
      continue;
    }
    float of_things = 0;
    for (const uint32_t name : room.names)
      of_things += beside[name] / static_cast<float>(room.names.size());
    const auto best =
        std::ranges::max_element(room.names, {}, [&](uint32_t name) { return nearness[name]; });
    if (nearness[*best] >= kTellingNearness)
      odds.near = &known_.building().rooms[i].objects[best - room.names.begin()];
    odds.chance +=
        std::midpoint(odds.of_kind, of_things) *
        std::pow(nearness[*best] / known_.classifier().fitted().search_usual_nearness, 2);
  }
}

ObjectSearch::Result ObjectSearch::Search(std::string_view name, double now) const {
  const NameResolver& resolver = known_.classifier().resolver();
  const auto matches = ReadList(resolver, std::array{name})[0].matches;
  const Fitted& fitted = known_.classifier().fitted();
  Result result = {std::nullopt,
                   std::vector<Odds>(known_.rooms().size(), {fitted.search_least_chance})};
  if (!matches.empty()) AddExpected(*(result.object = matches[0].object), result.rooms);
  for (size_t i = 0; i < result.rooms.size(); ++i)
    result.rooms[i].chance =
        -std::expm1(-result.rooms[i].chance * Fullness(known_.rooms()[i], fitted));

  // A floor lamp may be read as a lamp, but no other lamp is one. A translation names the thing
  // itself.
  const bool is_itself =
      resolver.FindSame(name) ||
      (!matches.empty() && matches[0].kind != NameResolver::Match::Kind::kGuessed &&
       !resolver.FindObject(name));
  double latest = -INFINITY;
  for (const KnownRooms::Name* namesake :
       Namesakes(name, is_itself ? result.object : std::nullopt)) {
    for (const auto& [room, index] : namesake->places) {
      const Building::Thing& thing = known_.building().rooms[room].objects[index];
      const Building::Thing*& seen = result.rooms[room].seen;
      if (seen == nullptr || thing.seen.value_or(now) > seen->seen.value_or(now)) seen = &thing;
      latest = std::max(latest, thing.seen.value_or(-INFINITY));
    }
  }
  const double half_life = HalfLife(result.object);
  for (size_t room = 0; room < result.rooms.size(); ++room) {
    Odds& odds = result.rooms[room];
    if (odds.seen == nullptr) continue;
    const double then = odds.seen->seen.value_or(now);
    const bool is_overtaken = half_life < kOfFixed && latest - then > kOneVisitSeconds;
    const double unmoved =
        std::exp2(-std::max(0.0, now - then) / half_life) * (is_overtaken ? kOfOvertaken : 1);
    odds.share_seen_since = ShareSeenSince(known_.building().rooms[room], *odds.seen);
    const double overlooked = unmoved * (1 - kOfNoticing * odds.share_seen_since);
    const double still = overlooked / (overlooked + 1 - unmoved);
    const double later = std::lerp(odds.chance, 1.0, kOfHabit);
    odds.chance = std::lerp(later, std::max(later, kOfSighting), still);
  }
  return result;
}

}  // namespace placegraph
