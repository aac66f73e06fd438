#pragma once

#include <optional>

#include "engine/api/map/room_file.hpp"
#include "placegraph/map.hpp"
#include "query/map/walk_log.hpp"

namespace placegraph {

// One walk, or one file of rooms, on its way into a map. It lands whole or not at all, and not if
// the map has had the same before. The building and the classifier must outlive it.
class MapInput {
 public:
  // `time` is when things were seen. If the user gave it, the same frames at another time are new.
  MapInput(Building& building, const Classifier& classifier, double time, bool is_time_given,
           double frames_per_second);
  MapInput(const MapInput&) = delete;
  MapInput& operator=(const MapInput&) = delete;

  void AddRoom(const Record& record, const std::optional<RoomNode>& node);
  void AddFrame(Evidence& evidence, std::optional<double> t);

  std::optional<double> last_time() const { return last_time_; }  // Of a walk.

  void Finish();

 private:
  void Digest(const Evidence& evidence, std::optional<double> t, std::string_view more);

  const Classifier& classifier_;
  Building& building_;
  Building draft_ = building_;
  double time_;
  std::string digest_;
  RoomFile rooms_;
  WalkLog walk_;
  bool is_walk_ = false;
  std::optional<double> last_time_;
};

}  // namespace placegraph
