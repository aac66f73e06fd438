#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ingest/maps/published.hpp"

namespace placegraph {

// The rows of a feed that describe its stations, by the GTFS Schedule reference.
struct GtfsFeed {
  enum class Location { kPlatform, kStation, kEntrance, kNode, kBoardingArea };
  enum class Mode { kWalkway = 1, kStairs, kTravelator, kEscalator, kLift, kFareGate, kExitGate };

  struct Stop {
    std::string id, name, description, platform_code;
    Location type = Location::kPlatform;
    std::optional<LonLat> place;
    std::optional<size_t> parent;
    int wheelchair = 0;  // 0 as its parent, 1 for yes, and 2 for no.
    std::optional<double> level;
    std::string level_name;
  };
  struct Pathway {
    std::string id;
    size_t from = 0, to = 0;
    Mode mode = Mode::kWalkway;
    bool is_one_way = false;
    std::optional<double> length, seconds, slope, width;
    double steps = 0;  // Below 0 if they lead down.
    std::array<std::string, 2> signposts;

    bool is_flat() const {
      return mode != Mode::kStairs && mode != Mode::kEscalator && mode != Mode::kLift && steps == 0;
    }
  };

  // Throws kBadInput with the file and line. What cannot be used is noted in the draft.
  GtfsFeed(const Bundle& files, Draft& draft);

  // The stop itself if it is in no station.
  size_t StationOf(size_t stop) const;

  std::string publisher, address;
  std::vector<Stop> stops;
  std::vector<Pathway> pathways;
};

}  // namespace placegraph
