#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "query/stream/building_filter.hpp"
#include "query/stream/drop_filter.hpp"
#include "query/stream/place_filter.hpp"
#include "query/stream/room_filter.hpp"
#include "query/stream/sign_filter.hpp"
#include "query/stream/stream_clock.hpp"

namespace placegraph {

// The last of a stream's filters. It is linked only by programs that guide.
class GuideFilter {
 public:
  virtual ~GuideFilter() = default;

  // Sets the answer's guidance. The evidence has only confirmed signs.
  virtual void Update(const Evidence& evidence, double seconds, Answer& answer) = 0;
};

// The one owner of a stream's state. For each frame it reads the clock, confirms the signs,
// classifies once, and feeds the building, place, room and guide filters. Every front end drives
// one: Advance(), and then Observe().
class Stream {
 public:
  struct Tick : StreamClock::Step {
    bool begins_reading = false;  // Only then need signs be read from pixels.
  };

  // The classifier and the rooms, which may be null, must outlive it. The rate is for frames with
  // no time.
  Stream(const Classifier& classifier, const KnownRooms* rooms, double frames_per_second);

  const Tick& Advance(std::optional<double> t);

  // Leaves in `evidence` only the signs that are confirmed. With a pose, it sets `has_moved`.
  Answer Observe(Evidence& evidence, Detail detail);

  // Null ends the guidance, as does Reset().
  void SetGuide(std::unique_ptr<GuideFilter> guide) { guide_ = std::move(guide); }

  // As in Tracker.
  bool Accepts(double t, double now, double max_age) { return clock_.Accepts(t, now, max_age); }
  std::string SureRoom(double now) const;
  void Reset();

  // Of the last frame. The scene is from that frame alone, and empty without evidence.
  const Tick& tick() const { return tick_; }
  Answer::Candidate FrameScene() const;

 private:
  struct Filters {
    SignFilter signs;
    BuildingFilter building;
    DropFilter drops;
    PlaceFilter place;
    std::optional<RoomFilter> room;
    std::optional<Pose> spot;  // Where the robot last moved to.
    double seconds_on_spot = 0;
  };

  Filters NewFilters() const;
  bool HasMoved(const Pose& pose);

  const Classifier& classifier_;
  const KnownRooms* rooms_;
  StreamClock clock_;
  Tick tick_;
  std::optional<double> t_;
  FrameScores scored_;
  Filters filters_ = NewFilters();
  // A jump or a break may be just one wrong timestamp. So the earlier filters are kept, and a
  // jumped frame's events wait for the next frame to confirm it.
  std::optional<Filters> saved_;
  std::vector<Answer::Event> waiting_;
  std::unique_ptr<GuideFilter> guide_;
};

}  // namespace placegraph
