#include "query/guide/signs_in_view.hpp"

#include <algorithm>

#include "graph/signs/signposts.hpp"

namespace placegraph {
namespace {

// A sign that is unseen for longer has been passed.
constexpr double kPassedSeconds = 0.7;
// A new sign joins the group if one of that was seen this lately. It takes longer to be confirmed.
constexpr double kTogetherSeconds = 0.3;
constexpr size_t kMaxInGroup = 64, kMaxClosures = 1000;

}  // namespace

bool SignsInView::Update(std::span<const SignMeaning> signs, double seconds) {
  frame_seconds_ = std::min(seconds, 2.0);
  settled_ += seconds;
  for (Entry& entry : group_) entry.unseen += seconds;
  std::vector<const SignMeaning*> fresh;
  for (const SignMeaning& sign : signs) {
    const auto known = std::ranges::find_if(
        group_, [&](const Entry& entry) { return IsSameSign(entry.sign, sign); });
    if (known == group_.end()) fresh.push_back(&sign);
    if (known != group_.end()) known->sign = sign, known->unseen = 0;
  }
  if (fresh.empty()) return false;
  const auto is_passed = [&](const Entry& entry) {
    return entry.unseen > std::max(kTogetherSeconds, 1.5 * frame_seconds_);
  };
  // One sign may still be in view from the next junction.
  const bool is_new =
      std::ranges::all_of(group_, is_passed) || std::ranges::any_of(group_, [](const Entry& entry) {
        return entry.unseen > 2 * kPassedSeconds;
      });
  if (is_new) std::erase_if(group_, is_passed);
  for (const SignMeaning* sign : fresh) {
    if (group_.size() < kMaxInGroup) group_.push_back({*sign, SensesOf(*sign)});
    if (sign->status == SignMeaning::Status::kClosed && closures_.size() < kMaxClosures)
      closures_.insert(SensesOf(*sign));
  }
  settled_ = 0;
  return is_new;
}

bool SignsInView::MayFollow(const Entry& entry) const {
  const SignMeaning& sign = entry.sign;
  const auto casts_doubt = [&](const Entry& other) {
    return (other.sign.status != SignMeaning::Status::kOpen &&
            other.sign.subject == sign.subject) ||
           (other.sign.status == SignMeaning::Status::kClosed && !IsNamedApart(entry.senses) &&
            other.senses.size() <= 2 && IsNoticeAbout(other.senses, entry.senses));
  };
  const auto closes = [&](const auto& notice) { return IsNoticeAbout(notice, entry.senses); };
  if (IsNamedApart(entry.senses) && std::ranges::any_of(closures_, closes)) return false;
  return entry.unseen <= std::max(kPassedSeconds, 0.5 * frame_seconds_) &&
         !sign.direction.empty() && std::ranges::none_of(group_, casts_doubt);
}

bool SignsInView::MayBePlate(const Entry& entry) const {
  const auto is_ride = [&](const Entry& other) {
    return !IsSameSign(other.sign, entry.sign) && other.sign.direction.empty() &&
           std::ranges::any_of(other.senses, IsMeansOfAscent);
  };
  return entry.sign.direction.empty() && entry.sign.status == SignMeaning::Status::kOpen &&
         std::ranges::none_of(group_, is_ride);
}

}  // namespace placegraph
