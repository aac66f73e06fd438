#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "placegraph/pose.hpp"

namespace placegraph {

enum class WayKind { kLevel, kDoor, kRamp, kStairs, kEscalator, kLift, kGate, kUnknown };

// What a map holds. Times are seconds since 1970, and lengths are metres.
struct Building {
  struct Thing {
    std::string name;
    uint32_t count = 1;
    std::optional<double> seen;  // Last. Without it, the thing is taken to be there still.
    std::optional<Pose> pose;    // From which it was best seen then.

    bool operator==(const Thing&) const = default;
  };

  // As a Sign, without its place in an image.
  struct Notice {
    std::string label, text, words, direction;
    std::optional<double> seen;

    bool operator==(const Notice&) const = default;
  };

  // A Frame's view, scaled to whole numbers. It holds no pixels, but it does tell what was there.
  struct View {
    std::string model;
    std::vector<int8_t> values;
    std::optional<double> seen;

    bool operator==(const View&) const = default;
  };

  struct Room {
    std::string name;
    std::string scene;  // Its kind. Empty if that is not known.
    bool is_scene_given = false;
    std::vector<Thing> objects;
    std::vector<Notice> signs;
    std::vector<View> views;
    std::optional<std::array<double, 3>> position;
    std::string node;             // Its id in the scene graph that it came from, if any.
    std::optional<double> level;  // Its floor: 0, 1, -1 or 0.5.
    // What else its sources know it by, so that it is found again under another name.
    std::vector<std::string> origins;
    bool is_scene_taught = false;  // By the user, so no file changes it.
    std::vector<Pose> poses;       // At which a robot has stood in it.
    bool bars_wheelchairs = false;

    // From a published map.
    std::string id;            // Such as a `stop_id`.
    std::string site;          // Its station, or the file that it came from.
    std::string level_name;    // "Mezzanine", or "2". Empty if `level` was only inferred.
    bool is_waypoint = false;  // A point on the way, and nobody's goal.
    bool is_renamed = false;   // By the user, so no later state of the source names it.
    std::vector<std::array<double, 2>> outline;

    bool operator==(const Room&) const = default;
  };

  struct Connection {
    size_t from = 0, to = 0;  // Indices of rooms.
    std::optional<double> distance;
    std::string via;              // Its name, such as "back stairs" or "Lift A". May be empty.
    std::optional<WayKind> kind;  // By default what `via` says, and with no `via`, kLevel.
    bool is_one_way = false;
    std::optional<double> seconds;             // That it takes, where its length does not tell.
    std::optional<std::array<Pose, 2>> poses;  // At its ends, in `from` and in `to`.
    bool has_steps = false;         // Whatever its kind says: a later walk's poses have shown them.
    bool bars_wheelchairs = false;  // It is too steep or too narrow.
    std::array<std::string, 2> signposts;  // What the signs for it say, in `from` and in `to`.
    std::optional<double> closed_until;

    // From a published map.
    std::string id;            // Such as a `pathway_id`. The parts of one way may share it.
    int rise = 0;              // 1 if it is known to lead up from `from`, and -1 if down.
    bool is_straight = false;  // It follows the line between its rooms' positions.
    bool is_edited = false;    // By the user, so no later state of the source changes it.

    bool operator==(const Connection&) const = default;
  };

  std::vector<Room> rooms;
  std::vector<Connection> connections;
  std::vector<std::string> sources;  // A hash of each input that it was built from.
  std::string published;             // The published map among those, as "GTFS, by WMATA".
  std::string credit;                // Which goes with any copy.
  // The longitude and latitude of position 0, 0. With them, x points east and y north.
  std::optional<std::array<double, 2>> origin;

  bool operator==(const Building&) const = default;
};

}  // namespace placegraph
