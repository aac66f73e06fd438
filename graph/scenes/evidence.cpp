#include "graph/scenes/evidence.hpp"

#include <algorithm>
#include <utility>

#include "graph/scenes/limits.hpp"
#include "graph/scenes/views.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {

Evidence::Evidence(const FrameSpan& given)
    : objects(given.objects),
      looks(given.looks),
      views(given.views),
      pose(given.pose),
      has_moved(given.has_moved) {
  if (pose) CheckPose(*pose);
  CheckLooks(looks);
  CheckViews(views);
  if (!given.signs.empty()) signs = Interpret(given.signs);
  if (std::ranges::any_of(given.objects, IsSign, &Object::name)) {
    // More copies of a sign add no evidence.
    constexpr uint32_t kMaxCopies = 8;
    for (const Object& object : given.objects) {
      if (std::optional<Sign> sign = ParseSign(object.name)) {
        CheckObject(object);
        sign->confidence = object.score;
        signs.insert(signs.end(), std::min(object.count, kMaxCopies), Interpret(*sign));
      } else {
        other_objects_.push_back(object);
      }
    }
    objects = other_objects_;
  }
  std::erase_if(signs, [](const SignMeaning& sign) { return sign.confidence == 0; });
}

Observation AsCounted(Observation observation) {
  std::erase_if(observation.views,
                [](const View& view) { return !ViewKindOf(view.model).teaches; });
  const Evidence evidence({}, std::exchange(observation.signs, {}));
  for (const SignMeaning& sign : evidence.signs) {
    if (IsPlaceEvidence(sign))
      observation.objects.push_back({SignNode(sign.sign), 1, static_cast<float>(sign.confidence)});
  }
  return observation;
}

}  // namespace placegraph
