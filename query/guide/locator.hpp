#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "graph/signs/signposts.hpp"
#include "query/guide/signs_in_view.hpp"
#include "query/route/paths.hpp"

namespace placegraph {

// Where on a map the traveller is: a forward filter over its places. A walk between two groups of
// signs takes any time, so it steps from group to group, and not by the clock.
class Locator {
 public:
  // A wording in a place: on a way out of it, or with no arc on the place itself.
  struct Post {
    size_t wording = 0;
    const Arc* arc = nullptr;
  };
  using Matches = std::map<size_t, double>;  // By wording.

  // The likelihood of a sign that the map does not have in that place.
  static constexpr double kStrangeSign = 0.002;

  // The traveller is in a part of the map that has one of the goals. `graph` must outlive it.
  Locator(const WayGraph& graph, std::span<const size_t> goals);

  // `left` leads to the goals, as the traveller mostly does.
  void SeeSigns(const SignsInView& signs, bool is_new_group, const Paths& left);
  // False if the pose is far from the map.
  bool SeePose(const Pose& pose);
  void Fix(size_t place);

  // Those with any chance, the likeliest first.
  const std::vector<std::pair<size_t, double>>& belief() const { return belief_; }
  const std::vector<Post>& PostsIn(size_t place) const { return posts_[place]; }
  // For each sign of the group.
  const std::vector<Matches>& matches() const { return matches_; }
  // Whether the map has any of them.
  bool knows_signs() const;
  bool SeesNameOf(size_t place, const SignsInView& signs) const;

 private:
  void MoveOn(const Paths& left);
  void Publish();

  const WayGraph& graph_;
  std::vector<size_t> places_;  // Where the traveller may be.
  Signposts wordings_;
  std::vector<std::vector<Post>> posts_;
  std::vector<double> before_signs_, likelihoods_;
  std::vector<Matches> matches_;
  bool has_moved_on_ = false;  // To where this group of signs hangs.
  std::vector<std::pair<size_t, double>> belief_;
};

// In metres, to its nearest pose or else its position. Infinite if it has neither.
double DistanceFrom(const Pose& pose, const Building::Room& room);

}  // namespace placegraph
