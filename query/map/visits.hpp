#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/map/walk_log.hpp"

namespace placegraph {

// A stretch of a walk that is in one room.
struct Visit {
  std::span<const Moment> moments;  // Never empty.
  std::string scene;                // May be empty.
  // False for a glance through a door, a mistake, and a climb.
  bool is_stay = false;
  WayKind climb = WayKind::kLevel;  // Stairs or a lift, where the poses show one.
  double last_shown = 0;            // When its room was last in view.
  // Where its views change less surely. A room that is known may lie between two such cuts.
  std::vector<std::span<const Moment>> parts;

  double start() const { return moments.front().time; }
};

// After such a gap in the evidence, the next frames may be of another room, or another floor.
inline constexpr double kGapSeconds = 3;

inline bool FollowsGap(const Moment& moment) {
  return moment.shows_place && moment.unseen_before >= kGapSeconds;
}

// Cuts a walk where its views change, or without views where its scene does; and at breaks, gaps,
// climbs and new floor numbers. Every moment is in one visit.
std::vector<Visit> CutIntoVisits(std::span<const Moment> walk);

}  // namespace placegraph
