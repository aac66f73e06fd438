#pragma once

#include <span>
#include <vector>

#include "placegraph/observation.hpp"

namespace placegraph {

// A frame's evidence, borrowed. Past TypedEvidence, no object's name is a sign.
struct Evidence {
  std::span<const Object> objects;
  std::span<const Sign> signs;
  std::span<const Look> looks;
  std::span<const float> view;
};

// The edge at which what a caller gave becomes typed: objects such as "sign:exit@left" are parsed
// here and nowhere later. Signs and looks are checked, and signs that are not there are dropped.
class TypedEvidence {
 public:
  // What `given` borrows must outlive this. Throws kBadInput.
  explicit TypedEvidence(const Evidence& given);
  TypedEvidence(const TypedEvidence&) = delete;
  TypedEvidence& operator=(const TypedEvidence&) = delete;

  const Evidence& get() const { return evidence_; }

 private:
  void Add(Sign sign);

  Evidence evidence_;
  std::vector<Object> objects_;
  std::vector<Sign> signs_;
};

// The observation as a graph counts it: a sign that says "here" is the object "sign:LABEL".
Observation WithSignsAsObjects(Observation observation);

}  // namespace placegraph
