#include "query/stream/sign_filter.hpp"

#include <algorithm>
#include <utility>

#include "graph/signs/sign_name.hpp"

namespace placegraph {
namespace {

constexpr double kReadingSeconds = 0.2;
constexpr int kReadingsToConfirm = 3;
// A reading shows a sign if about half of its frames do, so that a fast camera's stray misreads do
// not add up.
constexpr double kMinSecondsShown = 0.085;
// A sign is out of view once more readings in a row than this have missed it.
constexpr int kMaxMisses = 2;
// A sign that comes back after this long is announced again.
constexpr double kSecondsToForget = 10;
// A second wet floor may come soon after the first.
constexpr double kSecondsToForgetHazard = 2;
// Keeps memory flat under a flood of misread numbers.
constexpr size_t kMaxTracks = 1024;

}  // namespace

bool SignFilter::Advance(double seconds) {
  now_ += frame_seconds_ = seconds;
  // The frame nearest to the time takes the reading. At a half, rounding would decide at 12.5 fps.
  if (reading_ > 0 && now_ + 0.45 * seconds < next_reading_at_) return false;
  next_reading_at_ = reading_ == 0
                         ? now_ + kReadingSeconds
                         : std::max(next_reading_at_ + kReadingSeconds, now_ + kReadingSeconds / 2);
  for (auto& [key, track] : tracks_) track.seconds_shown = 0;
  std::erase_if(tracks_, [&](const auto& entry) {
    const Track& track = entry.second;
    const int64_t misses = reading_ - track.last_reading;
    return (misses > 0 && now_ - track.seen_at > kSecondsToForget) ||
           (misses > kMaxMisses && track.announced_in == 0);
  });
  ++reading_;
  return true;
}

bool SignFilter::IsInView(const Track& track) const {
  return reading_ - track.last_reading - 1 <= kMaxMisses;
}

// Counts the track in this reading. Returns whether it is to be announced.
bool SignFilter::Count(const Key& key, Track& track) {
  track.last_reading = reading_;
  const bool is_new = track.readings == kReadingsToConfirm - 1;
  track.readings = std::min(track.readings + 1, kReadingsToConfirm);
  if (track.readings < kReadingsToConfirm) return false;
  const bool is_new_hazard = is_new && std::get<2>(key) == SignMeaning::Status::kHazard;
  if (track.announced_in > 0 &&
      now_ - track.confirmed_at <= (is_new_hazard ? kSecondsToForgetHazard : kSecondsToForget))
    return false;
  std::vector<Track*> rivals;
  for (auto& [other_key, other] : tracks_) {
    const bool agrees =
        std::get<1>(other_key) == std::get<1>(key) && std::get<2>(other_key) == std::get<2>(key);
    if (other.group == track.group && !agrees && other.announced_in > 0) rivals.push_back(&other);
  }
  // The listener acts on the latest message, so a contradicted sign is announced again, once what
  // contradicted it is out of view.
  const auto is_in_view = [&](const Track* rival) { return IsInView(*rival); };
  if (!is_new && std::ranges::any_of(rivals, is_in_view)) return false;
  for (Track* rival : rivals) {
    if (rival->announced_in < reading_) rival->announced_in = 0;
  }
  track.announced_in = reading_;
  return true;
}

void SignFilter::Confirm(std::vector<SignMeaning>& signs, std::vector<Answer::Event>& events) {
  std::vector<SignMeaning> confirmed;
  for (SignMeaning& sign : signs) {
    const Key key = {sign.subject, sign.direction, sign.status};
    if (tracks_.size() == kMaxTracks && !tracks_.contains(key)) continue;
    Track& track = tracks_[key];
    track.group = IsPictogram(sign.sign) ? sign.sign : sign.subject;
    if (std::exchange(track.seen_at, now_) < now_) track.seconds_shown += frame_seconds_;
    if (!IsInView(track)) track.readings = 0;
    // How long the first frame lasts is not known.
    const bool is_shown = track.seconds_shown >= kMinSecondsShown || reading_ == 1;
    if (is_shown && track.last_reading < reading_ && Count(key, track))
      events.push_back({.sign = sign});
    if (track.readings < kReadingsToConfirm) continue;
    track.confirmed_at = now_;
    confirmed.push_back(std::move(sign));
  }
  signs = std::move(confirmed);
}

}  // namespace placegraph
