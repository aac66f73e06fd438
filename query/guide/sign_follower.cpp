#include "query/guide/sign_follower.hpp"

#include <algorithm>
#include <utility>

#include "graph/names/rules.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/signposts.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph {
namespace {

using enum Message::Progress::Kind;

constexpr double kBroader = 1, kOfItsKind = 2, kOfItsWing = 3, kInRange = 4, kExact = 5;
// A general sign waits this long for a more particular one beside it to be confirmed.
constexpr double kWaitForBetter = 0.5;
// For this long after a particular sign, a general one is taken to be for the others.
constexpr double kParticularSeconds = 30;

bool LeadsTo(std::string_view general, std::string_view destination) {
  static const std::vector<Rule> kRules = ParseRules(embedded::Vocabulary("guidance.txt"));
  return std::ranges::any_of(kRules, [&](const Rule& rule) {
    return rule.relation == '>' && rule.head == general &&
           std::ranges::count(rule.items, destination) > 0;
  });
}

bool IsOnlyIdentifiers(const SignMeaning& sign) {
  return std::ranges::all_of(
      sign.terms, [](auto& term) { return !term.identifier.empty() || term.letters.size() <= 1; });
}

}  // namespace

SignFollower::SignFollower(const std::string& goal, bool avoids_steps, bool is_off_map)
    : Follower(WithoutFiller(goal)),
      query_(goal),
      senses_(SensesOf(WithoutFiller(goal))),
      avoids_steps_(avoids_steps),
      is_off_map_(is_off_map) {
  for (const SignMeaning::Term& term : query_.terms) {
    if (destination_.empty()) destination_ = term.destination;
    if (identifier_.empty()) identifier_ = term.identifier;
  }
  wing_ = identifier_.substr(0, identifier_.find_first_of("0123456789"));
}

double SignFollower::GeneralRank(const SignMeaning& sign) const {
  double rank = 0;
  bool has_wings = false, has_own_wing = false;
  for (const SignMeaning::Term& term : sign.terms) {
    if (IsFiller(term)) continue;
    if (!destination_.empty() && term.destination == destination_) {
      rank = kOfItsKind;
    } else if (LeadsTo(term.destination, destination_)) {
      rank = std::max(rank, kBroader);
    } else if (term.letters.size() == 1 && term.identifier.empty()) {
      has_wings = true;
      has_own_wing = has_own_wing || term.letters == wing_;
    } else {
      return 0;
    }
  }
  if (!query_.label.empty() || IsPictogram(sign.sign)) return 0;
  return !has_wings ? rank : has_own_wing && rank == kOfItsKind ? kOfItsWing : 0;
}

double SignFollower::Rank(const SignMeaning& sign) const {
  if (query_.IsExceptedBy(sign)) return 0;
  const bool is_bare = !IsPictogram(sign.sign) && IsOnlyIdentifiers(sign);
  // A bare "2" may be an exit as well as a platform, but "B10-B20" is hardly anything but gates.
  const bool is_for_goal =
      is_bare && !identifier_.empty() && query_.label.empty()
          ? (!wing_.empty() || destination_.empty() || destination_ == "room") &&
                SignQuery(identifier_).Matches(sign)
          : query_.Matches(sign);
  if (!is_for_goal) return GeneralRank(sign);
  // An emergency exit may be alarmed or locked, and not every toilet takes a wheelchair.
  const auto names = [&](const char* variant) {
    return std::ranges::count(sign.topics, variant) > 0;
  };
  if (names("emergency_exit") && query_.variant != "emergency_exit") return 0;
  const auto shows_wheelchair = [&](const SignsInView::Entry& other) {
    return other.sign.sign == "accessibility" && other.sign.direction == sign.direction;
  };
  if (query_.variant == "accessible_toilet" && !names("accessible_toilet") &&
      std::ranges::none_of(signs_.group(), shows_wheelchair))
    return 0;
  if (identifier_.empty() ||
      std::ranges::count(sign.terms, identifier_, &SignMeaning::Term::identifier) > 0)
    return kExact;
  // The narrower a range, the better.
  unsigned width = 0;
  for (const SignMeaning::Term& term : sign.terms)
    width += term.last > term.first ? term.last - term.first : 0;
  return kInRange + 1.0 / (2 + width);
}

bool SignFollower::IsPlateOfGoal(const SignsInView::Entry& entry) const {
  // "Pharmacy has moved" and "Lift to platform 2" say more than the goal's name.
  const auto belongs = [&](const std::string& sense) {
    return std::ranges::count(senses_, sense) > 0 || IsGuidanceWord("plate", sense) ||
           (!query_.label.empty() &&
            (JointLabel(sense, query_.label) || (identifier_.empty() && HasDigit(sense))));
  };
  // A directory lists much else.
  constexpr ptrdiff_t kFewestInList = 3;
  const auto is_listed = [](const SignsInView::Entry& other) {
    return other.sign.is_here && !IsPictogram(other.sign.sign);
  };
  const bool says_to =
      std::ranges::any_of(entry.sign.terms, [](auto& term) { return term.letters == "to"; });
  return entry.sign.is_here && entry.sign.beside.empty() && !says_to && signs_.MayBePlate(entry) &&
         std::ranges::all_of(entry.senses, belongs) &&
         std::ranges::count_if(signs_.group(), is_listed) < kFewestInList;
}

bool SignFollower::MayLeadOverSteps(const SignMeaning& sign) const {
  return avoids_steps_ && std::ranges::any_of(signs_.group(), [&](const auto& other) {
           const SignMeaning& way = other.sign;
           const auto names = [&](const char* label) {
             return way.sign == label || std::ranges::count(way.topics, label) > 0;
           };
           return (names("stairs") || names("escalator")) && way.direction == sign.direction;
         });
}

void SignFollower::Advise(const Evidence& /*evidence*/, const Answer& answer, double seconds,
                          bool /*is_new_group*/) {
  if (!std::exchange(has_begun_, true)) {
    if (avoids_steps_) Say(kStepsUnknown);
    Say(is_off_map_ ? kBySignsAlone : kLooking);
  }
  // Whether this is the goal is left to the traveller.
  for (const Answer::Event& event : answer.events) {
    const SignMeaning& sign = event.sign;
    if (event.entered.empty() && sign.direction.empty() &&
        sign.status == SignMeaning::Status::kOpen && Rank(sign) == kExact &&
        !IsPlateOfGoal({sign, SensesOf(sign)}))
      guidance_.messages.push_back({Message::SignInView{sign}});
  }
  since_best_ += seconds;
  if (since_best_ > kParticularSeconds) best_rank_ = 0;
  const SignMeaning* best = nullptr;
  double highest = 0;
  bool is_disputed = false, is_plate_in_view = false;
  for (const SignsInView::Entry& entry : signs_.group()) {
    const SignMeaning& sign = entry.sign;
    const double rank = Rank(sign);
    is_plate_in_view = is_plate_in_view || (rank == kExact && IsPlateOfGoal(entry));
    if (rank == 0 || rank < highest || sign.direction.empty()) continue;
    // Any toilet will do, but a gate lies one way only.
    const bool will_any_do = rank == kExact && identifier_.empty();
    is_disputed = rank == highest && !will_any_do &&
                  (is_disputed || (best && best->direction != sign.direction));
    if (rank > highest) best = nullptr;
    highest = rank;
    if (signs_.MayFollow(entry) && !MayLeadOverSteps(sign) && (!best || IsPointedOut(sign)))
      best = &sign;
  }
  const bool has_waited = signs_.settled() >= kWaitForBetter || (best && IsPointedOut(*best));
  if (is_plate_in_view && highest < kExact && has_waited) return Arrive();
  const bool is_step_back = highest < std::min(best_rank_, kOfItsWing);
  if (!best || is_disputed || is_step_back || (!has_waited && (highest < kExact || avoids_steps_)))
    return Doubt();
  best_rank_ = highest, since_best_ = 0;
  guidance_.next = best->AllWriting().empty() ? best->sign : best->AllWriting();
  PointOut(*best);
}

}  // namespace placegraph
