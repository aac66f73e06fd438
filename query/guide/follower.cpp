#include "query/guide/follower.hpp"

#include <algorithm>

namespace placegraph {

Answer::Guidance Follower::Update(const Evidence& evidence, const Answer& answer, double seconds) {
  // A sign that comes back after this long is another one.
  constexpr double kSameSignSeconds = 3;
  guidance_ = {.arrived = guidance_.arrived};
  since_doubt_ += seconds;
  since_pointed_out_ += seconds;
  if (since_pointed_out_ > kSameSignSeconds) pointed_out_.reset();
  const bool is_new_group = signs_.Update(evidence.signs, seconds);
  has_advised_here_ = has_advised_here_ && !is_new_group;
  if (!guidance_.arrived) Advise(evidence, answer, seconds, is_new_group);
  const bool has_advice = std::ranges::any_of(guidance_.messages, [](const Message& message) {
    return !std::holds_alternative<Message::Progress>(message.content);
  });
  has_advised_here_ = has_advised_here_ || has_advice;
  // Silence would pass for "carry on". A long passage or a ride takes up to a minute.
  constexpr double kLongestSilence = 60;
  until_reminder_ -= seconds;
  if (has_advice || !guidance_.direction.empty() || guidance_.pose || since_doubt_ == 0)
    until_reminder_ = kLongestSilence;
  if (until_reminder_ < 0 && !guidance_.arrived && guidance_.messages.empty()) {
    until_reminder_ = kLongestSilence;
    since_doubt_ = 0;
    Say(Message::Progress::Kind::kUnsure);
  }
  return guidance_;
}

bool Follower::PointOut(const SignMeaning& sign) {
  constexpr double kExpirySeconds = 2;
  guidance_.direction = sign.direction;
  since_pointed_out_ = 0;
  has_advised_here_ = true;
  if (IsPointedOut(sign)) return false;
  pointed_out_ = sign;
  guidance_.messages.push_back({Message::Way{{sign}, false, sign.MayDescend()},
                                Message::Urgency::kDirection, kExpirySeconds});
  return true;
}

void Follower::Say(Message::Progress::Kind kind) {
  using enum Message::Urgency;
  const bool is_hazard = kind == Message::Progress::Kind::kStepsUnknown;
  guidance_.messages.push_back({Message::Progress{kind, goal_}, is_hazard ? kHazard : kDirection});
}

void Follower::Doubt() {
  constexpr double kWaitSeconds = 1, kRepeatSeconds = 15;
  const bool has_arrow = std::ranges::any_of(
      signs_.group(), [&](const auto& entry) { return signs_.MayFollow(entry); });
  if (has_advised_here_ || !has_arrow || signs_.settled() < kWaitSeconds ||
      since_doubt_ < kRepeatSeconds)
    return;
  has_advised_here_ = true;
  since_doubt_ = 0;
  Say(Message::Progress::Kind::kUnsure);
}

void Follower::Arrive() {
  guidance_.arrived = true;
  Say(Message::Progress::Kind::kArrived);
}

}  // namespace placegraph
