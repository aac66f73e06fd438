#include "graph/scenes/evidence.hpp"

#include <algorithm>

#include "graph/names/sign_name.hpp"
#include "graph/names/sign_words.hpp"
#include "graph/scenes/limits.hpp"

namespace placegraph {

TypedEvidence::TypedEvidence(const Evidence& given) : evidence_(given) {
  CheckLooks(given.looks);
  for (const Sign& sign : given.signs) Add(sign);
  if (std::ranges::any_of(given.objects, IsSign, &Object::name)) {
    // More of one sign than this say nothing more.
    constexpr uint32_t kMostCopies = 8;
    for (const Object& object : given.objects) {
      std::optional<Sign> sign = ParseSign(object.name);
      if (!sign) {
        objects_.push_back(object);
        continue;
      }
      CheckObject(object);
      sign->confidence = object.score;
      for (uint32_t copy = 0; copy < std::min(object.count, kMostCopies); ++copy) Add(*sign);
    }
    evidence_.objects = objects_;
  }
  evidence_.signs = signs_;
}

void TypedEvidence::Add(Sign sign) {
  CheckSign(sign);
  if (sign.confidence <= 0) return;
  Sign& added = signs_.emplace_back(Normalised(std::move(sign)));
  if (!added.direction.empty() && !LeadsAWay(added)) {
    added.direction.clear();
    added.may_point = true;
  }
}

Observation WithSignsAsObjects(Observation observation) {
  const std::vector<Sign> signs = std::move(observation.signs);
  observation.signs.clear();
  const TypedEvidence typed({.signs = signs});
  for (const Sign& sign : typed.get().signs) {
    if (!TellsOfPlace(sign)) continue;
    observation.objects.push_back({SignNode(sign), 1, static_cast<float>(sign.confidence)});
  }
  return observation;
}

}  // namespace placegraph
