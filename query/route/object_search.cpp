#include "query/route/object_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/map/rooms.hpp"
#include "graph/names/rules.hpp"
#include "graph/scenes/list_reader.hpp"
#include "graph/scenes/views.hpp"
#include "query/things/thing_query.hpp"

namespace placegraph {
namespace {

// Half-lives, in seconds: until an object is as likely to have been moved as not.
constexpr double kHour = 3600, kCarriedHalfLife = 8 * kHour, kMovableHalfLife = 14 * 24 * kHour,
                 kFixedHalfLife = 5 * 365 * 24 * kHour;
constexpr double kSightingReliability = 0.97;  // A detector may have been wrong.
// Discounts a sighting of a movable object that has since been seen elsewhere.
constexpr double kSeenElsewhereFactor = 0.5;
constexpr double kRevisitRecall = 0.9;  // That a visit which saw everything else would see it too.
// Ranks a room where it was seen long ago above those where it never was.
constexpr double kReturnChance = 0.3;

// How a room's best ThingScore joins the odds that the graph gives.
constexpr double kExpectedBesideViews = 0.3, kViewSteepness = 0.7, kEvenViewScore = 6.5;
constexpr double kMinOddsToMention = 0.2;

// An object with so similar a scene profile is named as a reason.
constexpr float kMinReasonSimilarity = 0.5F;

// The object's frequency in each scene, as a unit vector. Scenes with more images weigh more.
std::vector<Occurrence> SceneProfile(const Graph& graph, ObjectId object) {
  std::vector<Occurrence> scenes = graph.Occurrences(object);
  float squares = 0;
  for (auto& [scene, chance] : scenes) {
    chance *= std::pow(static_cast<float>(graph.scenes[scene].EffectiveImages()), 0.25F);
    squares += chance * chance;
  }
  for (Occurrence& each : scenes) each.chance /= std::sqrt(squares);
  return scenes;
}

double RelativeSize(const KnownRooms::Room& room, const Fitted& fitted) {
  // A room with no objects listed is taken to be of average size.
  return room.names.empty()
             ? 1
             : std::sqrt(static_cast<double>(room.names.size()) / fitted.search_usual_objects);
}

}  // namespace

ObjectSearch::ObjectSearch(const KnownRooms& known) : known_(known) {
  const NameResolver& resolver = known.classifier().resolver();
  for (const KnownRooms::Name& name : known.names()) {
    const bool is_informative = name.object && !resolver.IsBackground(*name.object);
    profiles_.push_back(is_informative ? SceneProfile(resolver.graph(), *name.object)
                                       : std::vector<Occurrence>());
  }
  for (const Rule& rule : ParseRules(embedded::Vocabulary("mobility.txt"))) {
    for (const std::string_view item : rule.items) {
      if (const auto object = resolver.FindSame(item))
        half_lives_.emplace_back(*object, rule.head == "fixed" ? kFixedHalfLife : kCarriedHalfLife);
    }
  }
}

double ObjectSearch::HalfLife(std::optional<ObjectId> object) const {
  if (!object) return kMovableHalfLife;
  for (const ObjectId kind : known_.classifier().resolver().Categories(*object)) {
    const auto listed = std::ranges::find(half_lives_, kind, &std::pair<ObjectId, double>::first);
    if (listed != half_lives_.end()) return listed->second;
  }
  return kMovableHalfLife;
}

// An electric kettle matches "kettle", but no other mug matches "Anna's mug".
std::vector<const KnownRooms::Name*> ObjectSearch::MatchingNames(
    std::string_view name, std::optional<ObjectId> object) const {
  std::vector<const KnownRooms::Name*> matching;
  const KnownRooms::Name* own = known_.FindName(name);
  for (const KnownRooms::Name& each : known_.names()) {
    if (&each == own || (object && !each.is_accessory && each.IsA(*object)))
      matching.push_back(&each);
  }
  return matching;
}

void ObjectSearch::AddExpected(ObjectId object, std::vector<Estimate>& rooms) const {
  const Graph& graph = known_.classifier().graph();
  std::vector<float> in_scene(graph.scenes.size()), profile(in_scene.size());
  for (const auto [scene, chance] : graph.Occurrences(object)) in_scene[scene] = chance;
  for (const auto [scene, weight] : SceneProfile(graph, object)) profile[scene] = weight;
  // For each name: its profile's cosine with the object's, and the object's chance in its scenes.
  std::vector<float> similarity(profiles_.size()), cooccurrence(profiles_.size());
  for (size_t name = 0; name < profiles_.size(); ++name) {
    // A room that has one kind of sink is no likelier to have another.
    if (known_.names()[name].IsA(object)) continue;
    float total = 1e-9F;
    for (const auto [scene, weight] : profiles_[name]) {
      similarity[name] += weight * profile[scene];
      cooccurrence[name] += weight * in_scene[scene];
      total += weight;
    }
    cooccurrence[name] /= total;
  }
  for (size_t i = 0; i < rooms.size(); ++i) {
    const KnownRooms::Room& room = known_.rooms()[i];
    Estimate& estimate = rooms[i];
    for (const auto [scene, chance] : room.kinds) estimate.scene_chance += chance * in_scene[scene];
    if (room.names.empty()) {
      estimate.chance += estimate.scene_chance;
      continue;
    }
    float from_objects = 0;
    for (const uint32_t name : room.names)
      from_objects += cooccurrence[name] / static_cast<float>(room.names.size());
    const auto best =
        std::ranges::max_element(room.names, {}, [&](uint32_t name) { return similarity[name]; });
    if (similarity[*best] >= kMinReasonSimilarity)
      estimate.near = &known_.building().rooms[i].objects[best - room.names.begin()];
    estimate.chance +=
        std::midpoint(estimate.scene_chance, from_objects) *
        std::pow(similarity[*best] / known_.classifier().fitted().search_usual_nearness, 2);
  }
}

void ObjectSearch::AddViews(std::string_view name, std::span<const float> thing,
                            std::vector<Estimate>& rooms) const {
  for (size_t i = 0; i < rooms.size(); ++i) {
    std::pair<float, std::optional<double>> best = {-INFINITY, std::nullopt};
    Estimate& estimate = rooms[i];
    for (const Building::View& view : known_.building().rooms[i].views) {
      if (view.model != kLargePartView) continue;
      const float score =
          ThingScore(thing, std::vector<float>(view.values.begin(), view.values.end()));
      best = std::max(best, {score, view.seen});
      if (score >= kMinSeenScore && (!estimate.seen || view.seen > estimate.seen->seen))
        estimate.seen = {std::string(name), 1, view.seen};
    }
    if (std::isinf(best.first)) continue;
    const double expected = std::min(estimate.chance, 0.99) / (1 - std::min(estimate.chance, 0.99));
    const double odds = std::pow(expected, kExpectedBesideViews) *
                        std::exp(kViewSteepness * (best.first - kEvenViewScore));
    estimate.looks_so = odds > std::max(2 * expected, kMinOddsToMention);
    estimate.chance = std::min(odds / (1 + odds), kSightingReliability);
  }
}

ObjectSearch::Result ObjectSearch::Search(std::string_view name, std::span<const float> thing,
                                          double now) const {
  const NameResolver& resolver = known_.classifier().resolver();
  const auto matches = ReadList(resolver, std::array{name})[0].matches;
  const Fitted& fitted = known_.classifier().fitted();
  Result result = {std::nullopt,
                   std::vector<Estimate>(known_.rooms().size(), {fitted.search_least_chance})};
  if (!matches.empty()) AddExpected(*(result.object = matches[0].object), result.rooms);
  for (size_t i = 0; i < result.rooms.size(); ++i)
    result.rooms[i].chance =
        -std::expm1(-result.rooms[i].chance * RelativeSize(known_.rooms()[i], fitted));
  const std::vector<Estimate> expected = result.rooms;
  if (!thing.empty()) AddViews(name, thing, result.rooms);

  for (const KnownRooms::Name* match : MatchingNames(name, FindSameOrTranslated(resolver, name))) {
    for (const auto& [room, index] : match->locations) {
      const Building::Thing& sighting = known_.building().rooms[room].objects[index];
      std::optional<Building::Thing>& seen = result.rooms[room].seen;
      if (!seen || sighting.seen.value_or(now) > seen->seen.value_or(now)) seen = sighting;
    }
  }
  double latest = -INFINITY;
  for (const Estimate& estimate : result.rooms) {
    if (estimate.seen) latest = std::max(latest, estimate.seen->seen.value_or(-INFINITY));
  }
  const double half_life = HalfLife(result.object);
  for (size_t room = 0; room < result.rooms.size(); ++room) {
    Estimate& estimate = result.rooms[room];
    if (!estimate.seen) continue;
    const double seen_at = estimate.seen->seen.value_or(now);
    const bool is_seen_elsewhere =
        half_life < kFixedHalfLife && latest - seen_at > kOneVisitSeconds;
    const double unmoved = std::exp2(-std::max(0.0, now - seen_at) / half_life) *
                           (is_seen_elsewhere ? kSeenElsewhereFactor : 1);
    estimate.share_seen_since = ShareSeenSince(known_.building().rooms[room], *estimate.seen);
    const double overlooked = unmoved * (1 - kRevisitRecall * estimate.share_seen_since);
    const double still_there = overlooked / (overlooked + 1 - unmoved);
    const double later = std::lerp(expected[room].chance, 1.0, kReturnChance);
    estimate.chance = std::lerp(later, std::max(later, kSightingReliability), still_there);
  }
  return result;
}

}  // namespace placegraph
