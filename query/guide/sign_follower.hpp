#pragma once

#include <optional>
#include <string>

#include "graph/signs/sign_query.hpp"
#include "query/guide/follower.hpp"

namespace placegraph {

// Guides with no map, by the most particular sign in view: for gate B12, "Departures", then
// "Gates", then "B gates", then "B10-B20".
class SignFollower final : public Follower {
 public:
  // It keeps away from a way that a sign for stairs or an escalator shares, if `avoids_steps`.
  SignFollower(const std::string& goal, bool avoids_steps, bool is_off_map);

 private:
  void Advise(const Evidence& evidence, const Answer& answer, double seconds,
              bool is_new_group) override;

  // Higher for a more particular sign; 0 if it is not for the goal.
  double Rank(const SignMeaning& sign) const;
  double GeneralRank(const SignMeaning& sign) const;
  bool IsPlateOfGoal(const SignsInView::Entry& entry) const;
  bool MayLeadOverSteps(const SignMeaning& sign) const;

  SignQuery query_;
  std::vector<std::string> senses_;
  std::string destination_, identifier_, wing_;  // "gate", "b12" and "b".
  bool avoids_steps_, is_off_map_, has_begun_ = false;
  double best_rank_ = 0, since_best_ = 0;  // Of the signs that were followed lately.
};

}  // namespace placegraph
