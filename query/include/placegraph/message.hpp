#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "placegraph/building.hpp"
#include "placegraph/sign_meaning.hpp"

namespace placegraph {

// One thing to tell the user, before it is put into words.
struct Message {
  enum class Urgency { kHazard, kClosure, kDirection, kInformation };  // The most urgent first.

  // Of a frame.
  struct Way {
    std::vector<SignMeaning> signs;  // They have one direction and one status. Never empty.
    bool has_more = false;
    bool may_descend = false;  // It is a down arrow, and stairs or an escalator lie that way.
  };
  struct SignInView {
    SignMeaning sign;  // It has no arrow to follow.
  };
  struct NoSignFor {
    std::string request;
    bool has_unread = false;        // A sign that points somewhere could not be read.
    bool was_thing_sought = false;  // The thing itself was not seen either.
  };
  struct Place {
    std::string scene;
    std::string room;  // If it is not empty, it is named in place of the scene.
    bool is_sure = false;
  };
  struct Entered {
    std::string scene, room;
  };
  struct Drop {
    std::string scene;  // Stairs, an escalator or a platform, which is in view.
  };
  struct KindOfPlace {
    std::string level;  // It is sure, though the scene is not.
  };
  struct ThingInView {
    std::string name, bearing;
    bool is_described = false;  // As Sought has it.
  };
  struct ObjectsInView {
    std::vector<std::string> names;
  };
  struct PlaceUnclear {
    bool is_all = false;  // No sign was read either, and nothing follows.
  };

  // Of a route.
  struct Step {
    std::string room, via;
    std::optional<double> distance;
  };
  struct Follow {
    std::string signs;  // Their words.
  };
  struct Turn {
    std::string way;  // "left", "slightly_right", "round" and so on.
  };
  struct Walk {
    std::optional<double> distance;
    std::optional<WayKind> to;  // What it ends at, if that is no room.
  };
  struct Pass {
    WayKind kind = WayKind::kLift;
    int rise = 0;
    std::string via, level;  // Its name, and that of the level that it leads to. May be empty.
  };
  struct StartOutside {
    std::string room;  // The map has no door of it.
  };
  struct Reach {
    std::string room;
  };
  struct MayHaveSteps {
    std::vector<std::string> rooms;  // The ways into these are of no known kind.
  };
  struct AlreadyThere {
    std::string room;
  };
  struct NoRoute {
    std::string goal;
    std::vector<std::string> avoided;
    bool has_only_sign = false;  // The map has a sign for the goal, but not the goal.
    bool has_no_door = false;    // The route leads to the goal's wall.
    bool is_unknown = false;     // The goal is no room, scene or object, and is as it was asked.
  };
  struct SignInRoom {
    SignMeaning sign;
    std::string room;
  };
  struct DidYouMean {
    std::string room;
  };
  struct SeenIn {
    std::string room;
  };
  // Why a room may hold an object: it was seen there, or else is expected.
  struct Reason {
    bool was_seen = false;
    std::string seen_as;  // If it was seen under another name.
    std::optional<double> seconds_ago;
    bool was_missed_since = false;
    double share_of_rooms = 0;  // Of those of its kind, that have one.
    std::string near;           // Something in the room that it often lies near.
    bool looks_so = false;      // Something like it was in view there.
  };
  struct LookIn {
    std::string room;
    Reason reason;
  };

  // Of a guide.
  struct Progress {
    enum class Kind {
      kArrived,
      kWrongTurn,
      kUnsure,
      kNoWay,
      kLooking,
      kBySignsAlone,
      kStepsUnknown
    };
    Kind kind = Kind::kUnsure;
    std::string goal;
  };

  // Of the camera, and of live speech.
  struct Aim {
    std::string problem;  // As Sight has it, or "good" when a blind spell has ended.
  };
  struct Nothing {
    bool is_repeat = false;  // Otherwise more was asked for.
  };

  std::variant<Way, SignInView, NoSignFor, Place, Entered, ObjectsInView, PlaceUnclear, Step,
               AlreadyThere, NoRoute, SignInRoom, DidYouMean, SeenIn, LookIn, Drop, KindOfPlace,
               ThingInView, MayHaveSteps, Follow, Turn, Walk, Pass, Reach, StartOutside, Progress,
               Aim, Nothing>
      content;
  Urgency urgency = Urgency::kInformation;
  double expiry = 10;  // How many seconds it stays valid. A walker crosses a room in 10.
};

// For a speech synthesiser, in one of Languages(). A message that repeats an earlier one is left
// out, unless it is a step of a route.
std::string ToSpeech(std::span<const Message> messages, std::string_view language = "en");

}  // namespace placegraph
