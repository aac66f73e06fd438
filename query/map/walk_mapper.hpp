#pragma once

#include <deque>
#include <optional>

#include "query/map/known_rooms.hpp"
#include "query/map/sightings.hpp"
#include "query/stream/stream.hpp"

namespace placegraph {

// Adds a walk to a building: its stays as rooms, and its moves as connections. The classifier and
// the building must outlive it.
class WalkMapper {
 public:
  WalkMapper(const Classifier& classifier, double frames_per_second, Building& building);

  void Add(Evidence& evidence, std::optional<double> t);

  // `ended` is the date of the last frame, unless the frames' own times were dates.
  void Finish(double ended);

 private:
  struct Stay {
    std::string scene;
    Sightings sightings;
    double start = 0;
    double shown_seconds = 0;
    bool is_sure = false;
    std::optional<SignMeaning> plate;
  };

  // A frame that may be of the next room, since the tracker follows a move late.
  struct Held {
    Frame frame;
    std::string scene;  // Of it alone.
    double seconds = 0;
  };

  // What the stream made of one frame.
  struct Tracked {
    Held held;
    StreamClock::Step step;
    Answer answer;
    std::vector<SignMeaning> signs;  // Those that are confirmed.
    bool shows_place = false, shows_steps = false;
  };

  void Take(Tracked tracked);
  void Release(size_t frames);
  void NoteSigns(const Tracked& tracked);
  void EndStay();
  std::optional<size_t> Recognise(const Building::Room& seen,
                                  const std::optional<SignMeaning>& plate) const;
  float SameRoomLogOdds(const Building::Room& seen, size_t room) const;

  const Classifier& classifier_;
  Building& building_;
  Stream stream_;
  std::optional<Tracked> in_doubt_;  // Its stamp may be wrong, as the next frame will tell.
  double now_ = 0;                   // Seconds since the walk began.
  std::optional<double> stamp_;      // The last frame's own.
  double unseen_seconds_ = 0;
  Stay stay_;
  std::deque<Held> held_;
  std::optional<size_t> previous_;  // The room before this stay.
  double left_previous_ = 0;
  std::optional<SignMeaning> plate_;  // The last that was seen.
  double plate_seen_ = 0;
  // When steps were last in view, and when they last were on the way into this stay.
  double steps_seen_ = -1, steps_on_way_ = -1;
};

}  // namespace placegraph
