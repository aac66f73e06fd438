#pragma once

#include <optional>
#include <set>
#include <vector>

#include "query/guide/follower.hpp"
#include "query/guide/locator.hpp"
#include "query/route/instructions.hpp"

namespace placegraph {

// Guides on a map. It points out a sign only if, wherever the traveller may be, that sign leads
// nearer to the goal by open ways. Where it is sure of the place, it adds what the map says.
class MapFollower final : public Follower {
 public:
  // `graph`, and what `passage` refers to, must outlive it.
  MapFollower(std::string goal, const WayGraph& graph, std::vector<size_t> goals,
              Paths::PassageOf passage, std::optional<size_t> start);

 private:
  using Post = Locator::Post;
  struct Choice {
    const SignMeaning* sign = nullptr;
    double detour = 0;         // In metres, beside the best way.
    const Arc* arc = nullptr;  // That it stands for, in the likeliest place.
  };

  void Advise(const Evidence& evidence, const Answer& answer, double seconds,
              bool is_new_group) override;

  void Locate(const Evidence& evidence, const Answer& answer, bool is_new_group);
  void HeedClosure(const SignMeaning& notice);
  bool IsNextWayInDoubt() const;
  double Detour(size_t place, const Arc& arc) const;
  // The way that one takes by following that sign; null if it is not to be followed.
  const Arc* WayOfSign(size_t place, const Post& post) const;
  std::optional<Choice> Weigh(size_t entry) const;
  std::optional<Choice> ChooseSign() const;

  void Plan(size_t place, const Arc* first = nullptr);
  // Moves along the plan, or makes another.
  void Reach(size_t place);
  void SayInstructions(bool after_sign);
  bool IsAt(size_t place, const std::optional<Pose>& pose) const;

  const WayGraph& graph_;
  std::vector<size_t> goals_;
  std::set<size_t> closed_;  // The connections that a sign has said are closed.
  Paths::PassageOf passage_;
  Paths left_;
  Locator locator_;
  std::optional<size_t> start_, fixed_;  // The second is the last that was given or recognised.
  std::string room_;                     // The last that the stream was sure of.
  bool has_begun_ = false, has_pose_ = false;
  bool has_new_signs_ = false, has_seen_signs_here_ = false;

  std::optional<size_t> place_;  // The last that was sure.
  std::vector<Paths::Leg> legs_;
  std::vector<Instruction> unsaid_;
  size_t leg_ = 0;         // That starts at `place_`.
  size_t told_until_ = 0;  // Until this leg begins, what was said last still holds.
};

}  // namespace placegraph
