#pragma once

#include <optional>
#include <span>
#include <vector>

#include "query/map/room_match.hpp"
#include "query/map/stays.hpp"

namespace placegraph {

// Tells which of a growing map's rooms a stay is in: by the matcher that locates, and by where the
// walk has been. The rooms must outlive it.
class Recogniser {
 public:
  explicit Recogniser(const KnownRooms& known) : known_(known) {}

  // Comes first for each stay. `last` is the room before it.
  void Begin(const Stay& stay, std::optional<size_t> last);

  // Then what the stay saw, or a part of it.
  void Compare(const Building::Room& seen);

  // The room that fits best, if its log-odds are above `margin`. `poses` are those of the stay or
  // of a part, if any, and `driven` is the length of the walk so far.
  std::optional<size_t> Recognise(std::span<const Pose> poses, double driven, float margin = 0);

  void SetVisited(size_t room, double driven);

 private:
  void FollowRides(std::optional<size_t> last);
  float ByPoses(size_t room, std::span<const Pose> poses, double driven) const;
  bool IsLeftBehind(size_t room, std::span<const Pose> poses) const;
  bool IsOtherScene(size_t room) const;
  float LogOdds(size_t room, std::span<const Pose> poses, double driven);

  const KnownRooms& known_;
  const Stay* stay_ = nullptr;
  RoomCues cues_;
  std::vector<bool> is_near_;       // The last room, and those that it leads to.
  std::vector<bool> is_left_;       // The level that the last ride began on.
  std::vector<double> visited_at_;  // By the length of the walk; NaN if not on this walk.
  bool is_riding_ = false;
  // After a ride that the poses did not show, as those with no z do not, they fit every floor.
  bool is_height_known_ = true, is_ride_measured_ = false;
};

}  // namespace placegraph
