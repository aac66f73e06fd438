#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "placegraph/sign_meaning.hpp"

namespace placegraph {

// The confirmed signs that hang together where the traveller is now.
class SignsInView {
 public:
  struct Entry {
    SignMeaning sign;
    std::vector<std::string> senses;
    double unseen = 0;  // The seconds since a frame showed it.
  };

  // Returns whether another group of signs has begun.
  bool Update(std::span<const SignMeaning> signs, double seconds);

  // All of the group, even those that have just gone out of view.
  const std::vector<Entry>& group() const { return group_; }
  // Whether it is in view still, has an arrow, and is not closed or in doubt.
  bool MayFollow(const Entry& entry) const;
  // Whether a sign that has no arrow may be the plate of this very place. One beside a lift's
  // pictogram says where the lift goes.
  bool MayBePlate(const Entry& entry) const;
  // The seconds since a sign joined the group. Until then the others may be yet to be confirmed.
  double settled() const { return settled_; }

 private:
  std::vector<Entry> group_;
  std::set<std::vector<std::string>> closures_;  // The senses of all that the journey has shown.
  double settled_ = 0, frame_seconds_ = 0;
};

inline bool IsSameSign(const SignMeaning& a, const SignMeaning& b) {
  return a.subject == b.subject && a.direction == b.direction && a.status == b.status;
}

}  // namespace placegraph
