#include "query/track/sign_watch.hpp"

#include "graph/base/text.hpp"

namespace placegraph {
namespace {

constexpr int kFramesToConfirm = 3;
// An unconfirmed sign is dropped when it has been missed for this many frames, and seconds. So it
// outlives one miss by a reader that runs five times a second.
constexpr int kFramesToDrop = 3;
constexpr double kSecondsToDrop = 0.45;
// A confirmed one is announced anew if it comes back after this long.
constexpr double kSecondsToForget = 10;
// Keeps memory flat under a flood of misread numbers.
constexpr size_t kMostSigns = 1024;

}  // namespace

std::span<const Sign> SignWatch::Confirmed(std::span<const Sign> signs, double elapsed_seconds,
                                           std::vector<Answer::Event>& events) {
  for (auto& [name, sighting] : signs_) {
    sighting.unseen_seconds += elapsed_seconds;
    ++sighting.unseen_frames;
  }
  std::erase_if(signs_, [](const auto& entry) {
    const Sighting& sighting = entry.second;
    return sighting.unseen_frames > 1 &&
           (sighting.unseen_seconds > kSecondsToForget ||
            (sighting.frames < kFramesToConfirm && sighting.unseen_frames > kFramesToDrop &&
             sighting.unseen_seconds > kSecondsToDrop));
  });
  confirmed_.clear();
  for (const Sign& sign : signs) {
    // Words are read a little differently in each frame, so they count whole only where they are
    // all. Their start tells "Gate 2" from "Platform 2".
    const size_t letters = sign.label == "words"    ? std::string::npos
                           : sign.label == "number" ? 3
                                                    : 0;
    const std::array<std::string, 4> key = {sign.label, sign.text, sign.direction,
                                            BareLetters(sign.words).substr(0, letters)};
    if (signs_.size() == kMostSigns && !signs_.contains(key)) continue;
    Sighting& sighting = signs_[key];
    if (sighting.unseen_frames > 0 && sighting.frames < kFramesToConfirm &&
        ++sighting.frames == kFramesToConfirm) {
      events.push_back({.sign = {sign.label, sign.direction, sign.text, sign.words}});
    }
    sighting = {sighting.frames, 0, 0};
    if (sighting.frames == kFramesToConfirm) confirmed_.push_back(sign);
  }
  return confirmed_;
}

}  // namespace placegraph
