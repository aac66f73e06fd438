#include "query/guide/locator.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "graph/map/poses.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

// A camera may face just one of the signs in a place, so many misses are not much rarer than two.
constexpr double kMissedSign = 0.4, kMissedMany = 0.12, kMissedGroup = 0.25, kSeenTwice = 0.02,
                 kWithoutArrow = 0.05;
// The weights of staying, of a way that leads no nearer, and of being anywhere at all.
constexpr double kStay = 0.3, kWrongWay = 0.15, kAnywhere = 0.01;
constexpr int kMaxUnseenWays = 30;

}  // namespace

double DistanceFrom(const Pose& pose, const Building::Room& room) {
  if (!room.poses.empty()) return Distance(pose, NearestPose(room.poses, pose));
  if (!room.position) return INFINITY;
  // A published position has no height.
  const Pose at = {(*room.position)[0], (*room.position)[1], (*room.position)[2]};
  return room.id.empty() ? Distance(pose, at) : GroundDistance(pose, at);
}

Locator::Locator(const WayGraph& graph, std::span<const size_t> goals)
    : graph_(graph),
      posts_(graph.arcs.size()),
      before_signs_(graph.arcs.size()),
      likelihoods_(graph.arcs.size(), 1) {
  const Building& building = graph.building;
  const std::vector<size_t> parts = Parts(building, [](const auto&) { return true; });
  std::set<std::string> sites;
  std::set<size_t> own_parts;
  for (const size_t goal : goals)
    own_parts.insert(parts[goal]), sites.insert(building.rooms[goal].site);
  for (size_t place = 0; place < parts.size(); ++place) {
    const Building::Room& room = building.rooms[place];
    if (!own_parts.contains(parts[place]) && !sites.contains(room.site)) continue;
    places_.push_back(place);
    before_signs_[place] = 1;
    for (const Arc& arc : graph.arcs[place]) {
      const std::string& wording = building.connections[arc.way].signposts[arc.is_forward ? 0 : 1];
      if (!wording.empty()) posts_[place].push_back({wordings_.Add(wording), &arc});
    }
    if (room.is_waypoint) continue;
    posts_[place].push_back({wordings_.Add(SpokenName(room))});
    for (const Building::Notice& sign : room.signs) {
      if (sign.direction.empty() && !sign.words.empty())
        posts_[place].push_back({wordings_.Add(sign.words + ' ' + sign.text)});
    }
  }
  Publish();
}

void Locator::Publish() {
  constexpr double kNegligible = 1e-4;
  double total = 0;
  for (const size_t place : places_) total += before_signs_[place] * likelihoods_[place];
  belief_.clear();
  for (const size_t place : places_) {
    const double chance = before_signs_[place] * likelihoods_[place] / total;
    if (chance > kNegligible / static_cast<double>(places_.size()))
      belief_.emplace_back(place, chance);
  }
  std::ranges::stable_sort(belief_, std::greater(), [](const auto& each) { return each.second; });
}

void Locator::MoveOn(const Paths& left) {
  std::vector<double> walking(posts_.size()), next(posts_.size());
  for (const size_t place : places_)
    before_signs_[place] = kAnywhere / static_cast<double>(places_.size());
  for (const auto& [place, chance] : belief_)
    before_signs_[place] += kStay * (walking[place] = chance);
  for (int step = 0; step < kMaxUnseenWays; ++step) {
    for (const size_t place : places_) {
      const auto weight = [&](const Arc& arc) {
        if (!arc.is_forward && graph_.building.connections[arc.way].is_one_way) return 0.0;
        return left.Length(arc.to) < left.Length(place) ? 1 : kWrongWay;
      };
      const bool has_signs = std::ranges::any_of(posts_[place], &Post::arc);
      const double leaving =
          std::exchange(walking[place], 0) * (step > 0 && has_signs ? kMissedGroup : 1);
      double all = 1e-9;
      for (const Arc& arc : graph_.arcs[place]) all += weight(arc);
      for (const Arc& arc : graph_.arcs[place]) next[arc.to] += leaving * weight(arc) / all;
    }
    walking.swap(next);
    // One who paces up and down is no likelier to be there for it.
    for (const size_t place : places_)
      before_signs_[place] = std::max(before_signs_[place], walking[place]);
  }
}

void Locator::SeeSigns(const SignsInView& signs, bool is_new_group, const Paths& left) {
  if (is_new_group) matches_.clear(), has_moved_on_ = false;
  const std::vector<SignsInView::Entry>& group = signs.group();
  if (matches_.size() == group.size()) return;
  matches_.clear();
  Matches closest;
  for (const SignsInView::Entry& entry : group) {
    const auto found = wordings_.Match(entry.sign);
    matches_.emplace_back(found.begin(), found.end());
    for (const auto& [wording, fit] : found) closest[wording] = std::max(closest[wording], fit);
  }
  // "Trains" is hardly a part of "Lift to trains", if that is in view beside it.
  for (Matches& own : matches_) {
    const bool has_whole =
        std::ranges::any_of(own, [](const auto& match) { return match.second == 1; });
    for (auto& [wording, fit] : own) fit *= has_whole && fit < closest[wording] ? kSeenTwice : 1;
  }
  if (!knows_signs()) return;
  if (!std::exchange(has_moved_on_, true)) MoveOn(left);
  for (const size_t place : places_) {
    std::set<size_t> missed;
    for (const Post& post : posts_[place]) {
      if (post.arc) missed.insert(post.wording);
    }
    double likelihood = 1;
    for (size_t i = 0; i < group.size(); ++i) {
      double best = 0;
      for (const Post& post : posts_[place]) {
        const auto match = matches_[i].find(post.wording);
        if (match == matches_[i].end() || !(post.arc || group[i].sign.direction.empty())) continue;
        best =
            std::max(best, match->second * (post.arc && group[i].sign.is_here ? kWithoutArrow : 1));
        missed.erase(post.wording);
      }
      likelihood *= matches_[i].empty() ? 1 : kStrangeSign + best;
    }
    likelihoods_[place] =
        std::max(1e-200, likelihood * std::max(kMissedMany, std::pow(kMissedSign, missed.size())));
  }
  Publish();
}

bool Locator::knows_signs() const { return !std::ranges::all_of(matches_, &Matches::empty); }

bool Locator::SeesNameOf(size_t place, const SignsInView& signs) const {
  constexpr double kMostOfIt = 0.25;
  bool has_name = false, has_plate = false, has_other = false;
  for (size_t i = 0; i < matches_.size(); ++i) {
    const SignMeaning& sign = signs.group()[i].sign;
    for (const Post& post : posts_[place]) {
      const auto match = matches_[i].find(post.wording);
      if (match == matches_[i].end() || match->second < kMostOfIt ||
          sign.status != SignMeaning::Status::kOpen)
        continue;
      const bool is_name = !post.arc && signs.MayBePlate(signs.group()[i]);
      has_name = has_name || is_name;
      has_plate = has_plate || (is_name && sign.is_here);
      has_other = has_other || (post.arc && !sign.direction.empty());
    }
  }
  // A name whose arrow may have been missed needs another of the place's signs beside it.
  return has_plate || (has_name && has_other);
}

bool Locator::SeePose(const Pose& pose) {
  // In metres: how far a pose errs, and how far off all places it may be.
  constexpr double kError = 0.7, kOffMap = 30, kMoved = 0.2, kJump = 1e-6;
  std::vector<double> distances(posts_.size());
  double nearest = INFINITY;
  for (const size_t place : places_)
    nearest =
        std::min(nearest, distances[place] = DistanceFrom(pose, graph_.building.rooms[place]));
  if (nearest > kOffMap) return false;
  // A place behind a wall, or on another level, is as near but hardly reached.
  std::ranges::fill(before_signs_, kJump);
  for (const auto& [place, chance] : belief_) {
    before_signs_[place] += chance;
    for (const Arc& arc : graph_.arcs[place]) before_signs_[arc.to] += kMoved * chance;
  }
  for (const size_t place : places_)
    before_signs_[place] *= 1e-30 + std::exp((nearest - distances[place]) / kError);
  std::ranges::fill(likelihoods_, 1);
  Publish();
  return true;
}

void Locator::Fix(size_t place) {
  if (std::ranges::count(places_, place) == 0) places_.push_back(place);
  std::ranges::fill(before_signs_, 1e-6 / static_cast<double>(places_.size()));
  std::ranges::fill(likelihoods_, 1);
  before_signs_[place] = 1;
  Publish();
}

}  // namespace placegraph
