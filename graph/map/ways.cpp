#include "graph/map/ways.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "graph/base/fail.hpp"
#include "graph/base/memo.hpp"
#include "graph/base/text.hpp"
#include "graph/map/poses.hpp"
#include "graph/names/rules.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph {
namespace {

constexpr std::array<std::string_view, 8> kWayNames = {"level",     "door", "ramp", "stairs",
                                                       "escalator", "lift", "gate", "unknown"};

// What must occur in words that have a space at each end.
std::string Pattern(std::string_view entry) {
  return (entry.starts_with('*') ? "" : " ") + Words(ReplaceAll(std::string(entry), "*", "")) +
         (entry.ends_with('*') ? "" : " ");
}

WayKind ByWords(std::string_view given) {
  static const std::vector<Rule> kRules = ParseRules(embedded::Vocabulary("ways.txt"));
  std::string words = ' ' + ReplaceAll(Words(given), "/", " ") + ' ';
  bool is_step_free = false;
  for (const Rule& rule : kRules) {
    if (rule.head != "plain" && std::ranges::count(ParseWriting(words).mentions, rule.head) > 0)
      return WayKindNamed(rule.head);
    for (const std::string_view entry : rule.items) {
      if (words.find(Pattern(entry)) == std::string::npos) continue;
      if (rule.head != "plain") return WayKindNamed(rule.head);
      is_step_free = is_step_free || !(entry.starts_with("up") || entry.starts_with("down"));
      words = ReplaceAll(words, Pattern(entry), " ");
    }
  }
  return is_step_free ? WayKind::kLevel : WayKind::kUnknown;
}

}  // namespace

std::vector<size_t> Parts(const Building& building,
                          const std::function<bool(const Building::Connection&)>& is_open) {
  std::vector<size_t> parts(building.rooms.size());
  std::iota(parts.begin(), parts.end(), 0);
  const auto root = [&](size_t room) {
    while (parts[room] != room) room = parts[room] = parts[parts[room]];
    return room;
  };
  for (const Building::Connection& link : building.connections) {
    if (!is_open(link)) continue;
    const size_t a = root(link.from), b = root(link.to);
    parts[std::max(a, b)] = std::min(a, b);
  }
  for (size_t& part : parts) part = parts[part];
  return parts;
}

std::vector<bool> OnLevelOf(const Building& building, size_t room) {
  const auto is_floor = [&](size_t i) {
    return WayKindOfRoom(building.rooms[i], building.rooms[i].scene) == WayKind::kLevel;
  };
  const std::vector<size_t> parts = Parts(building, [&](const Building::Connection& link) {
    return !HasSteps(KindOf(link)) && KindOf(link) != WayKind::kLift && is_floor(link.from) &&
           is_floor(link.to) && !IsUnexplainedClimb(link, building);
  });
  std::vector<bool> is_reached(parts.size());
  for (size_t i = 0; i < parts.size(); ++i) is_reached[i] = parts[i] == parts[room];
  return is_reached;
}

bool ArePartedBySteps(const Building& building, size_t a, size_t b) {
  const std::vector<size_t> parts = Parts(building, [](const auto&) { return true; });
  return parts[a] == parts[b] && !OnLevelOf(building, a)[b];
}

std::string_view NameOf(WayKind kind) { return kWayNames.at(static_cast<size_t>(kind)); }

WayKind WayKindNamed(std::string_view name) {
  const auto* found = std::ranges::find(kWayNames, Words(name));
  if (found == kWayNames.end())
    Fail(kBadInput, "\"{}\" is no kind of way; use {}", name, fmt::join(kWayNames, ", "));
  return static_cast<WayKind>(found - kWayNames.begin());
}

WayKind ParseWayKind(std::string_view words) {
  static const Memo<WayKind> kKnown;  // A map or a walk repeats its names.
  return *kKnown.Get(words, [&] { return ByWords(words); });
}

WayKind WayKindOfRoom(std::string_view name, std::string_view scene) {
  WayKind kind = WayKind::kLevel;
  for (const std::string_view words : {name, scene}) {
    // "B306" tells nothing, and a large map has many such.
    if (std::ranges::count_if(words, [](char c) { return c < '0' || c > '9'; }) < 3) continue;
    const WayKind way = ParseWayKind(words);
    // A lift lobby is not a lift, but any room named after stairs may have them.
    if (HasSteps(way)) return way;
    if (way != WayKind::kLift) continue;
    const std::string own = Words(words);
    if (!own.ends_with("lobby") && !own.ends_with("door") && !own.ends_with("exterior")) kind = way;
  }
  return kind;
}

WayKind KindOf(const Building::Connection& link) {
  if (link.kind) return *link.kind;
  return link.via.empty() ? WayKind::kLevel : ParseWayKind(link.via);
}

std::string WayText(const Building::Connection& link) {
  const WayKind kind = KindOf(link);
  const bool is_plain = kind == WayKind::kLevel || kind == WayKind::kUnknown;
  return link.via.empty() && !is_plain ? std::string(NameOf(kind)) : link.via;
}

void Reverse(Building::Connection& link) {
  std::swap(link.from, link.to);
  if (link.poses) std::ranges::reverse(*link.poses);
  std::ranges::reverse(link.signposts);
  link.rise = -link.rise;
}

void Classify(Building::Connection& link, const Building& building) {
  if (link.kind || link.via.empty()) return;
  link.kind = KindOf(link);
  const std::string words = ' ' + Words(link.via) + ' ';
  const bool is_up = words.find(" up ") != std::string::npos;
  if (link.kind != WayKind::kEscalator || is_up == (words.find(" down ") != std::string::npos))
    return;
  const auto &a = building.rooms[link.from], &b = building.rooms[link.to];
  const double rise = a.position && b.position ? (*b.position)[2] - (*a.position)[2]
                      : a.level && b.level     ? *b.level - *a.level
                                               : 0;
  if (!link.is_one_way && (is_up ? rise < 0 : rise > 0)) Reverse(link);
  link.is_one_way = true;
}

bool IsUnexplainedClimb(const Building::Connection& link, const Building& building) {
  // A ramp rises 1 in 12 at most, and the centres of two rooms on one floor differ a little.
  constexpr double kSteepestRamp = 1.0 / 12, kMaxRiseWithoutStairs = 0.5;
  const WayKind kind = KindOf(link);
  if (link.has_steps) return true;
  if (kind == WayKind::kRamp || kind == WayKind::kLift || HasSteps(kind) || !link.id.empty())
    return false;
  const Building::Room &a = building.rooms[link.from], &b = building.rooms[link.to];
  // A lift's car is on every floor.
  if (WayKindOfRoom(a, a.scene) == WayKind::kLift || WayKindOfRoom(b, b.scene) == WayKind::kLift)
    return false;
  if (a.level && b.level && a.level != b.level) return true;
  // A ramp may wind through a room, so the way itself tells more than the rooms' middles.
  if (link.poses) return std::abs(link.poses->front().z - link.poses->back().z) >= kMinFlight;
  if (!a.position || !b.position) return false;
  const auto &p = *a.position, &q = *b.position;
  return std::abs(p[2] - q[2]) >
         std::max(kMaxRiseWithoutStairs, kSteepestRamp * std::hypot(p[0] - q[0], p[1] - q[1]));
}

std::optional<double> DistanceOf(const Building::Connection& link, const Building& building) {
  const auto &a = building.rooms[link.from].position, &b = building.rooms[link.to].position;
  if (link.distance || !link.id.empty() || !a || !b) return link.distance;
  return std::round(100 * std::hypot((*a)[0] - (*b)[0], (*a)[1] - (*b)[1], (*a)[2] - (*b)[2])) /
         100;
}

}  // namespace placegraph
