#include "query/guide/map_follower.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "graph/map/geography.hpp"
#include "graph/map/poses.hpp"
#include "graph/map/rooms.hpp"
#include "graph/signs/signposts.hpp"
#include "query/answer/confidence.hpp"
#include "query/guide/closures.hpp"

namespace placegraph {
namespace {

using Progress = Message::Progress::Kind;

// The chances that a sign is right, and that a place is.
constexpr double kSureSign = 0.9, kSurePlace = 0.85;
// A sign is not followed if it has this chance of standing at a way that is closed or avoided.
constexpr double kHarmfulSign = 0.005;
// A sign that was pointed out is given up only for one that saves this many metres.
constexpr double kWorthChanging = 25;
constexpr double kLongestDetour = 300;  // As long as a ride in a lift.
// The other signs of a group are confirmed within this time.
constexpr double kSettleSeconds = 0.7;
// In metres: a pose this near is at a place, and a place this much further off is a wrong turn.
constexpr double kAtPlace = 1.5, kAstray = 3;

bool IsDecision(const Instruction& instruction) {
  const auto& content = instruction.message.content;
  return std::holds_alternative<Message::Turn>(content) ||
         std::holds_alternative<Message::Follow>(content);
}

// Whether one arrow could point from a place to both of two others.
bool LieTogether(const Building& building, size_t from, size_t a, size_t b) {
  constexpr double kSideBySideMetres = 6, kOneArrow = std::numbers::pi / 4;
  const auto &here = building.rooms[from].position, &first = building.rooms[a].position,
             &second = building.rooms[b].position;
  if (!here || !first || !second || first == here || second == here) return false;
  const auto bearing = [&](const auto& to) {
    return std::atan2(to[1] - (*here)[1], to[0] - (*here)[0]);
  };
  return Apart(*first, *second) < kSideBySideMetres ||
         std::abs(std::remainder(bearing(*first) - bearing(*second), 2 * std::numbers::pi)) <
             kOneArrow;
}

}  // namespace

MapFollower::MapFollower(std::string goal, const WayGraph& graph, std::vector<size_t> goals,
                         Paths::PassageOf passage, std::optional<size_t> start)
    : Follower(std::move(goal)),
      graph_(graph),
      goals_(std::move(goals)),
      passage_([this, passage = std::move(passage)](size_t way, size_t entered) {
        return closed_.contains(way) ? Paths::Passage::kClosed : passage(way, entered);
      }),
      left_(graph, goals_, passage_),
      locator_(graph, goals_),
      start_(start) {}

void MapFollower::Locate(const Evidence& evidence, const Answer& answer, bool is_new_group) {
  if (!has_begun_ && start_) locator_.Fix(*(fixed_ = start_));
  locator_.SeeSigns(signs_, is_new_group, left_);
  has_new_signs_ = has_new_signs_ || is_new_group;
  has_pose_ = evidence.pose && locator_.SeePose(*evidence.pose);
  const std::string room = answer.room_confidence >= kConfident ? answer.room.value_or("") : "";
  if (room.empty() || std::exchange(room_, room) == room || has_pose_) return;
  // The stream knows a published room only by its kind or its plate, which many may share.
  const std::optional<size_t> place = FindRoom(graph_.building, room);
  if (!place) return;
  const Building::Room& known = graph_.building.rooms[*place];
  if (known.id.empty() || !known.views.empty() || !known.objects.empty())
    locator_.Fix(*(fixed_ = place));
}

void MapFollower::HeedClosure(const SignMeaning& notice) {
  constexpr double kLikely = 0.5;
  const auto [place, chance] = locator_.belief()[0];
  const std::set<size_t> ways = WaysClosedBy(
      notice, graph_, locator_, chance < kLikely ? std::nullopt : std::optional(place));
  closed_.insert(ways.begin(), ways.end());
  left_ = Paths(graph_, goals_, passage_);
  if (std::ranges::any_of(legs_,
                          [&](const Paths::Leg& leg) { return closed_.contains(leg.index); }))
    place_.reset();
}

// Whether the sign for the next way is in view, and may close it.
bool MapFollower::IsNextWayInDoubt() const {
  if (leg_ >= legs_.size()) return false;
  const std::vector<std::string> senses = SensesOf(legs_[leg_].signposts[0]);
  return std::ranges::any_of(signs_.group(), [&](const SignsInView::Entry& entry) {
    return entry.sign.status == SignMeaning::Status::kDoubtful &&
           IsNoticeAbout(entry.senses, senses);
  });
}

double MapFollower::Detour(size_t place, const Arc& arc) const {
  return Paths::Length(graph_, arc, passage_) + left_.Length(arc.to) - left_.Length(place);
}

const Arc* MapFollower::WayOfSign(size_t place, const Post& post) const {
  const auto is_nearer = [&](const Arc& arc) {
    return left_.Length(arc.to) < left_.Length(place) &&
           Detour(place, arc) < Paths::kLastResortMetres / 2;
  };
  const Arc *way = is_nearer(*post.arc) ? post.arc : nullptr, *twin = nullptr;
  for (const Post& other : locator_.PostsIn(place)) {
    if (!other.arc || other.wording != post.wording || !is_nearer(*other.arc)) continue;
    twin = other.arc;
    // One sign serves escalators that lie side by side.
    if (LieTogether(graph_.building, place, post.arc->to, twin->to) &&
        (!way || Detour(place, *twin) < Detour(place, *way)))
      way = twin;
  }
  // Of two ways that are signed alike, the further will do too, if it does not lead back.
  const bool will_do =
      twin && Detour(place, *post.arc) < kLongestDetour && !left_.LeadsThrough(post.arc->to, place);
  return way ? way : will_do ? post.arc : nullptr;
}

std::optional<MapFollower::Choice> MapFollower::Weigh(size_t entry) const {
  const Locator::Matches& matches = locator_.matches()[entry];
  Choice choice = {&signs_.group()[entry].sign};
  double right = 0, harm = 0;
  for (const auto& [place, chance] : locator_.belief()) {
    double all = Locator::kStrangeSign, good = 0, barred = 0, detours = 0, best = 0;
    for (const Post& post : locator_.PostsIn(place)) {
      const auto match = matches.find(post.wording);
      if (!post.arc || match == matches.end()) continue;
      all += match->second;
      const Arc* way = WayOfSign(place, post);
      if (!way && passage_(post.arc->way, post.arc->to) == Paths::Passage::kClosed)
        barred += match->second;
      if (!way) continue;
      good += match->second;
      detours += match->second * Detour(place, *way);
      if (place != locator_.belief()[0].first || match->second < best) continue;
      // Of two ways with one wording, it is not known which this is.
      choice.arc =
          match->second > std::exchange(best, match->second) || choice.arc == way ? way : nullptr;
    }
    harm += chance * barred / all;
    right += chance * good / all;
    choice.detour += chance * detours / all;
  }
  return right >= kSureSign && harm < kHarmfulSign ? std::optional(choice) : std::nullopt;
}

std::optional<MapFollower::Choice> MapFollower::ChooseSign() const {
  const std::vector<SignsInView::Entry>& group = signs_.group();
  std::optional<Choice> best;
  for (size_t i = 0; i < group.size(); ++i) {
    std::optional<Choice> choice =
        signs_.MayFollow(group[i]) && !locator_.matches()[i].empty() ? Weigh(i) : std::nullopt;
    if (!choice) continue;
    // The map has one way with these words, and the signs point two ways.
    const auto is_rival = [&](const SignsInView::Entry& other) {
      return signs_.MayFollow(other) && other.sign.subject == choice->sign->subject &&
             other.sign.direction != choice->sign->direction;
    };
    if (choice->arc && std::ranges::any_of(group, is_rival)) continue;
    if (IsPointedOut(*choice->sign)) choice->detour -= kWorthChanging;
    if (!best || choice->detour < best->detour) best = choice;
  }
  return best;
}

void MapFollower::Plan(size_t place, const Arc* first) {
  place_ = place;
  leg_ = told_until_ = 0;
  legs_ = left_.PathFrom(place, first);
  unsaid_ = Instructions(graph_.building, legs_);
  Message::MayHaveSteps doubt;
  for (const Paths::Leg& leg : legs_) {
    if (passage_(leg.index, leg.to) == Paths::Passage::kLastResort)
      doubt.rooms.push_back(SpokenName(graph_.building.rooms[leg.to]));
  }
  if (!doubt.rooms.empty()) guidance_.messages.push_back({doubt, Message::Urgency::kHazard});
}

void MapFollower::Reach(size_t place) {
  if (place == place_) return;
  const std::optional<size_t> last = place_;
  const auto rest = last ? legs_.begin() + static_cast<ptrdiff_t>(leg_) : legs_.end();
  const auto ahead = std::ranges::find(rest, legs_.end(), place, &Paths::Leg::from);
  if (ahead != legs_.end()) {
    place_ = place;
    leg_ = ahead - legs_.begin();
    return;
  }
  if (std::isinf(left_.Length(place))) {
    if (!last || std::isfinite(left_.Length(*last))) Say(Progress::kNoWay);
    return Plan(place);
  }
  const bool is_astray = last && left_.Length(place) > left_.Length(*last) + kAstray;
  if (is_astray) Say(Progress::kWrongTurn);
  Plan(place);
  // It is sure only where the two are neighbours.
  if (is_astray && !legs_.empty() && legs_[0].to == last && legs_[0].signposts[0].empty())
    guidance_.messages.push_back({Message::Turn{"back"}, Message::Urgency::kDirection});
}

// Those from here to the next turn or sign.
void MapFollower::SayInstructions(bool after_sign) {
  constexpr size_t kMostAtOnce = 4;
  std::erase_if(unsaid_, [&](const Instruction& each) {
    return each.leg < leg_ || (after_sign && each.leg == leg_ && IsDecision(each));
  });
  if (unsaid_.empty() || leg_ < told_until_ ||
      (unsaid_[0].leg > leg_ && IsDecision(unsaid_[0]) && !after_sign))
    return;
  size_t count = 0;
  for (; count < unsaid_.size(); ++count) {
    const Instruction& each = unsaid_[count];
    const bool is_follow = std::holds_alternative<Message::Follow>(each.message.content);
    const bool is_later = each.leg > leg_;
    // Without poses, nothing will tell when a later turn or ride is due, so it is said now.
    if (is_later && has_pose_ && (IsDecision(each) || count == 0 || count >= kMostAtOnce)) break;
    if (is_later && count > 0 && std::holds_alternative<Message::Step>(each.message.content) &&
        legs_[each.leg].id.empty())
      break;
    guidance_.messages.push_back({each.message.content, Message::Urgency::kDirection});
    told_until_ = each.leg + (is_follow ? 0 : 1);
    if (is_later && is_follow) {
      ++count;
      break;
    }
  }
  unsaid_.erase(unsaid_.begin(), unsaid_.begin() + static_cast<ptrdiff_t>(count));
}

// A place with a size is entered, and a point is come near.
bool MapFollower::IsAt(size_t place, const std::optional<Pose>& pose) const {
  return !has_pose_ || !pose || DistanceFrom(*pose, graph_.building.rooms[place]) <= kAtPlace;
}

void MapFollower::Advise(const Evidence& evidence, const Answer& answer, double /*seconds*/,
                         bool is_new_group) {
  Locate(evidence, answer, is_new_group);
  for (const Answer::Event& event : answer.events) {
    if (event.sign.status == SignMeaning::Status::kClosed) HeedClosure(event.sign);
  }
  const auto [place, chance] = locator_.belief()[0];
  if (!std::exchange(has_begun_, true) && chance < kSurePlace) Say(Progress::kLooking);
  const bool is_settled = has_pose_ || signs_.group().empty() || signs_.settled() >= kSettleSeconds;
  // The signs that point away from a place also hang in others, so they never prove an arrival.
  const bool is_shown = has_pose_ ? IsAt(place, evidence.pose)
                                  : place == fixed_ || locator_.SeesNameOf(place, signs_);
  if (chance >= kSurePlace && is_settled && is_shown && std::ranges::count(goals_, place) > 0)
    return Arrive();

  const std::optional<Choice> choice = ChooseSign();
  const bool is_sure =
      chance >= kSurePlace && (is_settled || choice) && (IsAt(place, evidence.pose) || !place_);
  // One who comes back to the same signs needs the same instructions again.
  const bool has_returned = is_sure && locator_.knows_signs() &&
                            std::exchange(has_new_signs_, false) && place == place_ && !has_pose_ &&
                            has_seen_signs_here_;
  const bool has_moved = has_returned || (is_sure && place != place_);
  if (is_sure)
    has_seen_signs_here_ = locator_.knows_signs() || (has_seen_signs_here_ && place == place_);
  if (has_returned) Plan(place);
  if (is_sure) Reach(place);
  const bool is_news = choice && PointOut(*choice->sign);
  const bool is_off_plan =
      choice && is_sure &&
      (leg_ >= legs_.size() || !choice->arc || legs_[leg_].index != choice->arc->way);
  if (is_off_plan && choice->arc) Plan(place, choice->arc);
  if (is_sure && (has_moved || is_news) && !(is_off_plan && !choice->arc)) {
    if (IsNextWayInDoubt()) return Say(Progress::kUnsure);
    SayInstructions(choice.has_value());
  }
  if (!choice && !is_sure && (locator_.knows_signs() || !place_)) Doubt();
  if (!place_ || (chance < kSurePlace && !has_pose_)) return;
  // With nothing left to walk, a robot is still to drive to the goal itself.
  const std::vector<Pose>& poses = graph_.building.rooms[*place_].poses;
  if (left_.Length(*place_) == 0 && !poses.empty()) guidance_.pose = MiddlePose(poses);
  if (leg_ >= legs_.size()) return;
  guidance_.next = graph_.building.rooms[legs_[leg_].to].name;
  guidance_.pose = legs_[leg_].end;
}

}  // namespace placegraph
