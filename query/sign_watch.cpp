#include "query/sign_watch.hpp"

#include <algorithm>

#include "graph/limits.hpp"
#include "graph/sign_name.hpp"

namespace placegraph {
namespace {

constexpr int kFramesToConfirm = 3;
// An unconfirmed sign is dropped when it has been missed for this many frames, and seconds.
constexpr int kFramesToDrop = 3;
constexpr double kSecondsToDrop = 0.3;
// A confirmed one is announced anew if it comes back after this long.
constexpr double kSecondsToForget = 10;
// Keeps memory flat under a flood of misread numbers.
constexpr size_t kMostSigns = 1024;

}  // namespace

std::span<const Object> SignWatch::Confirmed(std::span<const Object> objects,
                                             double elapsed_seconds,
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
  if (std::ranges::none_of(objects, IsSign, &Object::name)) return objects;

  confirmed_.clear();
  for (const Object& object : objects) {
    if (const auto sign = ParseSign(object.name)) {
      CheckObject(object);
      const std::string name = sign->ToString();
      if (object.count == 0 || object.score == 0) continue;
      if (signs_.size() == kMostSigns && !signs_.contains(name)) continue;
      Sighting& sighting = signs_[name];
      if (sighting.unseen_frames > 0 && sighting.frames < kFramesToConfirm &&
          ++sighting.frames == kFramesToConfirm) {
        events.push_back({.sign = {sign->label, sign->direction, sign->text}});
      }
      sighting = {sighting.frames, 0, 0};
      if (sighting.frames < kFramesToConfirm) continue;
    }
    confirmed_.push_back(object);
  }
  return confirmed_;
}

}  // namespace placegraph
