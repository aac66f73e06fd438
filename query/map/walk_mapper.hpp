#pragma once

#include <deque>
#include <optional>

#include "query/map/known_rooms.hpp"
#include "query/map/sightings.hpp"
#include "query/stream/stream.hpp"

namespace placegraph {

// Adds a walk to a building: each visit as a room, and each move as a connection. The classifier
// and the building must outlive it.
class WalkMapper {
 public:
  WalkMapper(const Classifier& classifier, double frames_per_second, Building& building);

  void Add(Evidence& evidence, std::optional<double> t);

  // `ended` is the date of the last frame, unless the frames' own times were dates.
  void Finish(double ended);

 private:
  struct Visit {
    std::string scene;
    Sightings sightings;
    double start = 0;
    double last_shown = 0;
    double shown_seconds = 0;
    bool is_sure = false;
    std::optional<SignMeaning> plate;
  };

  // A frame that may belong to the next room, since the tracker lags behind a move.
  struct PendingFrame {
    Frame frame;
    std::string scene;  // From this frame alone.
    double seconds = 0;
  };

  // The stream's result for one frame.
  struct TrackedFrame {
    PendingFrame pending;
    StreamClock::Step step;
    Answer answer;
    std::vector<SignMeaning> signs;  // Those that are confirmed.
    bool shows_place = false, shows_stairs = false;
    bool tells_scene = false;  // It shows more than walls.
  };

  void Process(TrackedFrame tracked);
  void CommitPending(size_t frames);
  void RecordSigns(const TrackedFrame& tracked);
  void EndVisit();
  void AddWay(size_t from, size_t to, bool has_stairs);
  std::optional<size_t> Recognise(const Building::Room& seen,
                                  const std::optional<SignMeaning>& plate) const;
  float SameRoomLogOdds(const Building::Room& seen, size_t room) const;

  const Classifier& classifier_;
  Building& building_;
  Stream stream_;
  std::optional<TrackedFrame> unconfirmed_;  // Waits for the next frame to confirm its timestamp.
  double now_ = 0;                           // Seconds since the walk began.
  std::optional<double> stamp_;              // The last frame's timestamp.
  double unseen_seconds_ = 0;
  Visit visit_;
  std::deque<PendingFrame> pending_;
  std::optional<size_t> previous_;     // The room before this visit.
  std::optional<size_t> before_ride_;  // The last room before these stairs or this lift.
  double left_previous_ = 0;
  std::optional<SignMeaning> plate_;  // The last that was seen.
  double plate_seen_ = 0;
  // When stairs were last in view, and last in view on the way into this visit.
  double stairs_seen_ = -1, stairs_on_way_ = -1;
};

}  // namespace placegraph
