#include "query/route/instructions.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"

namespace placegraph {
namespace {

// In metres. A shorter leg has no heading to speak of, and a shorter walk goes unsaid.
constexpr double kShortestHeading = 1.5, kShortestWalk = 2.5;

// Empty for straight on. The angle is anticlockwise.
std::string TurnName(double radians) {
  const double degrees = std::abs(radians) * 180 / std::numbers::pi;
  const std::string side = radians > 0 ? "left" : "right";
  return degrees < 30 ? "" : degrees < 60 ? "slightly_" + side : degrees < 150 ? side : "round";
}

class Instructor {
 public:
  explicit Instructor(const Building& building) : building_(building) {}

  void Add(const Paths::Leg& leg) {
    const WayKind kind = KindOf(leg);
    const bool is_walk = (kind == WayKind::kLevel || kind == WayKind::kUnknown) && leg.via.empty();
    // A feed's ways meet in the middle of a platform, and nobody walks there and back.
    if (std::string turn = TurnInto(leg); turn == "round" && walk_ && is_walk) {
      walk_->is_measured = false;
      heading_.reset();
    } else if (!turn.empty()) {
      Say(Message::Turn{std::move(turn)});
    }
    if (!leg.signposts[0].empty() && leg.signposts[0] != followed_)
      Say(Message::Follow{followed_ = leg.signposts[0]});
    if (leg.id.empty()) {
      Say(Message::Step{SpokenName(building_.rooms[leg.to]), WayText(leg), leg.distance});
    } else if (is_walk) {
      if (!walk_) walk_ = Walk{at_};
      walk_->metres += leg.distance.value_or(0);
      walk_->is_measured = walk_->is_measured && leg.distance;
    } else {
      Pass(leg, kind);
    }
    ++at_;
  }

  std::vector<Instruction> Finish(const Paths::Leg& last) {
    if (last.id.empty()) return std::move(said_);
    const std::string goal = SpokenName(building_.rooms[last.to]);
    if (walk_ && walk_->is_measured && walk_->metres >= kShortestWalk) {
      said_.push_back({{Message::Step{goal, "", walk_->metres}}, walk_->first});
    } else {
      said_.push_back({{Message::Reach{goal}}, at_ - 1});
    }
    return std::move(said_);
  }

 private:
  struct Walk {
    size_t first = 0;
    double metres = 0;
    bool is_measured = true;
  };

  std::string TurnInto(const Paths::Leg& leg) {
    const auto &a = building_.rooms[leg.from].position, &b = building_.rooms[leg.to].position;
    // The half step to a door is square to its wall.
    const double shortest = KindOf(leg) == WayKind::kDoor ? 0.3 : kShortestHeading;
    const bool is_flat = KindOf(leg) != WayKind::kLift && !HasSteps(KindOf(leg));
    if (is_flat && leg.distance && *leg.distance < shortest) return "";
    if (!leg.is_straight || !a || !b) return heading_.reset(), "";
    const double heading = std::atan2((*b)[1] - (*a)[1], (*b)[0] - (*a)[0]);
    const std::optional<double> before = std::exchange(heading_, heading);
    return before ? TurnName(std::remainder(heading - *before, 2 * std::numbers::pi)) : "";
  }

  void EndWalk(std::optional<WayKind> to, double shortest = kShortestWalk) {
    const std::optional<Walk> walk = std::exchange(walk_, std::nullopt);
    if (!walk || walk->metres < shortest || (!walk->is_measured && !to)) return;
    said_.push_back(
        {{Message::Walk{walk->is_measured ? std::optional(walk->metres) : std::nullopt, to}},
         walk->first});
  }

  template <typename Content>
  void Say(Content content) {
    // Two turns in a row would be taken at one spot.
    const bool follows_turn =
        !said_.empty() && std::holds_alternative<Message::Turn>(said_.back().message.content);
    EndWalk({}, follows_turn ? kShortestHeading : kShortestWalk);
    said_.push_back({{std::move(content)}, at_});
  }

  void Pass(const Paths::Leg& leg, WayKind kind) {
    EndWalk(kind);
    const Building::Room &from = building_.rooms[leg.from], &to = building_.rooms[leg.to];
    const Message::Pass pass = {kind, leg.rise, leg.via,
                                from.level == to.level ? "" : to.level_name};
    auto* last =
        said_.empty() ? nullptr : std::get_if<Message::Pass>(&said_.back().message.content);
    const bool goes_on = last && last->kind == kind && passed_ == leg.id;
    passed_ = leg.id;
    if (!goes_on) return said_.push_back({{pass}, at_});
    if (pass.rise != 0) last->rise = pass.rise;
    if (!pass.level.empty()) last->level = pass.level;
  }

  const Building& building_;
  std::vector<Instruction> said_;
  size_t at_ = 0;
  std::optional<Walk> walk_;
  std::optional<double> heading_;
  std::string followed_, passed_;
};

}  // namespace

std::vector<Instruction> Instructions(const Building& building, std::span<const Paths::Leg> legs) {
  if (legs.empty()) return {};
  Instructor instructor(building);
  // A hall or a platform is reached at its edge, though the legs go on to its middle.
  const Building::Room& goal = building.rooms[legs.back().to];
  size_t count = legs.size();
  while (count > 1 && !goal.outline.empty() && legs[count - 1].id == goal.id) --count;
  for (const Paths::Leg& leg : legs.first(count)) instructor.Add(leg);
  return instructor.Finish(legs.back());
}

}  // namespace placegraph
