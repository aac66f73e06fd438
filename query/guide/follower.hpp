#pragma once

#include <optional>

#include "graph/scenes/evidence.hpp"
#include "placegraph/answer.hpp"
#include "query/guide/signs_in_view.hpp"

namespace placegraph {

// Follows a traveller towards one goal.
class Follower {
 public:
  explicit Follower(std::string goal) : goal_(std::move(goal)) {}
  virtual ~Follower() = default;

  // All but the sentence and the hazards. The evidence has only confirmed signs.
  Answer::Guidance Update(const Evidence& evidence, const Answer& answer, double seconds);

 protected:
  // Calls the functions below. `is_new_group` is as SignsInView has it.
  virtual void Advise(const Evidence& evidence, const Answer& answer, double seconds,
                      bool is_new_group) = 0;

  // Sets the direction. Returns whether that is news, which it then says.
  bool PointOut(const SignMeaning& sign);
  bool IsPointedOut(const SignMeaning& sign) const {
    return pointed_out_ && IsSameSign(*pointed_out_, sign);
  }
  void Say(Message::Progress::Kind kind);
  // Says so, once for a group of signs, and not again for a while.
  void Doubt();
  void Arrive();

  SignsInView signs_;
  Answer::Guidance guidance_;

 private:
  std::string goal_;
  std::optional<SignMeaning> pointed_out_;
  double since_pointed_out_ = 0, since_doubt_ = 1e9;
  double until_reminder_ = 15;  // The seconds until it says that it has no advice.
  bool has_advised_here_ = false;
};

}  // namespace placegraph
