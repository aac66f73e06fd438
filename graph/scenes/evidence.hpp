#pragma once

#include <span>
#include <vector>

#include "placegraph/observation.hpp"
#include "placegraph/sign_meaning.hpp"

namespace placegraph {

// A frame's evidence, checked and typed. Signs, and objects such as "sign:exit@left", are
// interpreted here and nowhere later. It borrows from what it was given.
class Evidence {
 public:
  // These throw kBadInput.
  explicit Evidence(const FrameSpan& given);
  explicit Evidence(std::span<const Object> given_objects, std::span<const Sign> given_signs = {})
      : Evidence(FrameSpan{given_objects, given_signs}) {}
  template <FrameLike Given>
  explicit Evidence(const Given& frame) : Evidence(FrameSpan::Of(frame)) {}
  Evidence(const Evidence&) = delete;
  Evidence& operator=(const Evidence&) = delete;

  std::span<const Object> objects;  // None is a sign.
  std::vector<SignMeaning> signs;
  std::span<const Look> looks;
  std::span<const View> views;
  std::optional<Pose> pose;
  std::optional<bool> has_moved;

 private:
  std::vector<Object> other_objects_;
};

// The observation as a graph counts it: a sign that says "here" is the object "sign:LABEL". Only
// the views that teach are left.
Observation AsCounted(Observation observation);

}  // namespace placegraph
