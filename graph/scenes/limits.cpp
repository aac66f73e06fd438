#include "graph/scenes/limits.hpp"

#include <cmath>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/views.hpp"
#include "graph/signs/sign_name.hpp"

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
  if (IsSign(object.name)) ParseSign(object.name);
  if (object.count > kMaxCount) {
    Fail(kBadInput, "the count of \"{}\" is past the limit of {}", object.name, kMaxCount);
  }
  if (std::isnan(object.score) || object.score < 0 || object.score > 1) {
    Fail(kBadInput, "the score of \"{}\" is {}; it must be from 0 to 1", object.name, object.score);
  }
}

void CheckMinScore(double min_score) {
  if (!(min_score >= 0 && min_score <= 1))
    Fail(kBadOption, "the minimum score must be from 0 to 1");
}

void CheckSign(const Sign& sign) {
  CheckText("a sign's label", sign.label, kMaxNameBytes / 2);
  for (const std::string* text : {&sign.text, &sign.words, &sign.direction}) {
    CheckText("a sign's writing", *text, kMaxNameBytes);
  }
  if (Normalised(sign).label.empty()) Fail(kBadInput, "a sign has no label");
  if (!(sign.confidence >= 0 && sign.confidence <= 1)) {
    Fail(kBadInput, "the confidence of the sign \"{}\" is {}; it must be from 0 to 1", sign.label,
         sign.confidence);
  }
}

void CheckLooks(std::span<const Look> looks) {
  if (looks.size() > kMaxScenes)
    Fail(kBadInput, "{} looks; the limit is {}", looks.size(), kMaxScenes);
  double total = 0;
  for (const Look& look : looks) {
    CheckText("a look's scene", look.scene, kMaxNameBytes);
    if (!(look.probability >= 0 && look.probability <= 1)) {
      Fail(kBadInput, "the look of \"{}\" is {}; it must be a probability from 0 to 1", look.scene,
           look.probability);
    }
    total += look.probability;
  }
  constexpr double kRounding = 0.05;
  if (total > 1 + kRounding) {
    Fail(kBadInput, "the looks add up to {:.2f}; give probabilities, as a softmax does", total);
  }
}

void CheckPose(const Pose& pose) {
  constexpr double kFarthest = 1e8;  // More than any coordinate on Earth.
  for (const double value : {pose.x, pose.y, pose.z, pose.yaw}) {
    if (!(std::abs(value) <= kFarthest))
      Fail(kBadInput, "a pose has {}; it must be in metres and radians", value);
  }
}

void CheckObservation(const Observation& observation) {
  CheckText("the id", observation.id, kMaxIdBytes);
  CheckText("the scene's name", observation.scene, kMaxNameBytes);
  if (const size_t size = observation.objects.size() + observation.signs.size();
      size > kMaxObjectsPerObservation) {
    Fail(kBadInput, "{} objects in one observation; the limit is {}", size,
         kMaxObjectsPerObservation);
  }
  if (observation.t && !std::isfinite(*observation.t)) Fail(kBadInput, "the time is not finite");
  for (const Object& object : observation.objects) CheckObject(object);
  for (const Sign& sign : observation.signs) CheckSign(sign);
  CheckLooks(observation.looks);
  CheckViews(observation.views);
  if (observation.pose) CheckPose(*observation.pose);
}

}  // namespace placegraph
