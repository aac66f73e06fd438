#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace placegraph {

// One kind of thing in view. A name may occur more than once in a list; the counts add up.
struct Object {
  std::string name;    // In any spelling. "sign:exit" is a sign, "sign:exit@left" has an arrow.
  uint32_t count = 1;  // 0 means that it is not there.
  float score = 1;     // The detector's confidence, from 0 to 1.

  bool operator==(const Object&) const = default;
};

// What was seen in one image, frame or room.
struct Observation {
  std::string id;     // Empty if it has none.
  std::string scene;  // Needed only to ingest or evaluate.
  std::vector<Object> objects;
  std::optional<double> t;  // Seconds; used only by tracking.

  bool operator==(const Observation&) const = default;
};

}  // namespace placegraph
