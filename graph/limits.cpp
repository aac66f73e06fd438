#include "graph/limits.hpp"

#include <cmath>

#include "graph/fail.hpp"
#include "graph/sign_name.hpp"
#include "graph/text.hpp"

namespace placegraph {
namespace {

void CheckText(std::string_view what, std::string_view text, size_t limit) {
  if (text.size() > limit) {
    Fail(kBadInput, "{} is {} bytes long; the limit is {}", what, text.size(), limit);
  }
  if (!IsUtf8(text)) Fail(kBadInput, "{} is not UTF-8 text: \"{}\"", what, Printable(text));
}

}  // namespace

void CheckObject(const Object& object) {
  CheckText("an object's name", object.name, kMaxNameBytes);
  ParseSign(object.name);
  if (object.count > kMaxCount) {
    Fail(kBadInput, "the count of \"{}\" is past the limit of {}", object.name, kMaxCount);
  }
  if (std::isnan(object.score) || object.score < 0 || object.score > 1) {
    Fail(kBadInput, "the score of \"{}\" is {}; it must be from 0 to 1", object.name, object.score);
  }
}

void CheckObservation(const Observation& observation) {
  CheckText("the id", observation.id, kMaxIdBytes);
  CheckText("the scene's name", observation.scene, kMaxNameBytes);
  if (observation.objects.size() > kMaxObjectsPerObservation) {
    Fail(kBadInput, "{} objects in one observation; the limit is {}", observation.objects.size(),
         kMaxObjectsPerObservation);
  }
  if (observation.t && !std::isfinite(*observation.t)) Fail(kBadInput, "the time is not finite");
  for (const Object& object : observation.objects) CheckObject(object);
}

}  // namespace placegraph
