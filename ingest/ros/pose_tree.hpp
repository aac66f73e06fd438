#pragma once

#include <cmath>
#include <deque>
#include <map>
#include <optional>
#include <string>

#include "ingest/ros/bag_file.hpp"
#include "ingest/ros/transform.hpp"

namespace placegraph::ros {

// Where the robot was at each time: its base in the frame `map`, or else `odom` or `world`, by tf.
// Where tf does not have that, by the first topic of odometry. With two robots it is not known.
class PoseTree {
 public:
  explicit PoseTree(double kept_seconds = INFINITY) : kept_seconds_(kept_seconds) {}

  // A TFMessage or an Odometry. Throws kBadInput.
  void Add(Json message, const std::string& topic);

  // All that a bag has, except what is damaged.
  void AddAll(BagFile& bag);

  // Whether anything in it moves.
  bool has_motion() const { return has_motion_; }

  // Nothing unless one was published near that time.
  std::optional<Pose> At(double t) const;

 private:
  struct Link {
    std::string parent;
    bool is_held = false;  // Its last value stands, however old.
    std::deque<std::pair<double, Transform>> samples;

    std::optional<Transform> At(double t) const;
  };

  void Append(double t, const std::string& parent, const Transform& transform, Link& link);
  std::optional<Pose> InWorld(const Link& first, double t, bool needs_world) const;

  double kept_seconds_;
  std::map<std::string, Link> links_;  // By the child frame.
  Link odometry_;
  std::string odometry_topic_, odometry_child_;
  bool has_motion_ = false, has_two_robots_ = false;
};

}  // namespace placegraph::ros
