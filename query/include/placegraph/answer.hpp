#pragma once

#include <optional>
#include <string>
#include <vector>

#include "placegraph/message.hpp"
#include "placegraph/sign_meaning.hpp"

namespace placegraph {

// What place this is, how sure that is, and why. It owns everything in it.
struct Answer {
  struct Candidate {
    std::string scene;
    double score = 0;
    double probability = 0;
  };
  // A branch of the scene hierarchy, such as "indoor", with the chance that the place is under it.
  struct Level {
    std::string name;
    double probability = 0;
  };
  // A name that the graph lacks, and the related object that was used instead.
  struct Reading {
    std::string name;
    std::string object;
  };
  using Direction = SignMeaning;
  // What one object, one sign, or the "look" adds to the scores.
  struct Contribution {
    std::string object;
    double for_scene = 0;          // To the winner's score.
    double against_runner_up = 0;  // To the winner's lead.
  };
  // What a Tracker noticed in this frame: a new place, or else a sign.
  struct Event {
    std::string entered;
    Direction sign;    // Its direction is empty if it has no arrow.
    std::string room;  // The map's room that was entered. `entered` is its scene, or else its name.
    // `entered` is stairs, an escalator or a platform, which one frame has shown.
    bool is_drop = false;
  };

  // From a Tracker that is guiding. See guide.hpp.
  struct Guidance {
    std::string direction;  // Of the sign to follow, while it is in view. Empty in doubt.
    std::string next;       // The map's next place, or else the words of that sign. May be empty.
    bool arrived = false;
    std::string sentence;           // What to say now. It is empty in most frames.
    std::optional<Pose> pose;       // For a robot: where to drive next.
    std::vector<Message> messages;  // The sentence, before it is worded. Hazards come first.
  };

  std::string scene;       // Empty if no object is known.
  double lambda = 0;       // The winner's score.
  double confidence = 0;   // The chance that `scene` is right.
  bool confident = false;  // Whether to act on it.
  std::vector<Candidate> ranking;
  std::vector<Level> levels;  // Those above `scene`, from the top down.
  std::vector<std::string> ignored;
  std::vector<Reading> read_as;
  std::vector<Direction> directions;   // The signs with an arrow that may be followed.
  std::vector<Contribution> evidence;  // Only when asked for; strongest first.
  std::vector<Event> events;
  std::optional<std::string> room;  // Only with a map: one of its rooms, or empty if it is none.
  double room_confidence = 0;       // The chance of that room; 0 without one.
  std::optional<double> t;          // From a Tracker: the frame's time, if it had one.
  std::string building;  // From a Tracker: the kind that the looks so far show. May be empty.
  std::optional<Guidance> guidance;
  std::string language;  // The engine's, in which ToText and ToSpeech word this answer.
};

// How much of an answer to fill in.
struct Detail {
  int top = 3;  // The length of the ranking.
  bool explain = false;
};

enum class Method {
  kLearned,  // Scores fitted to the observations, with calibrated confidence.
  kPaper,    // The rule of Marzuki et al. 2016.
};

}  // namespace placegraph
