#pragma once

#include <optional>
#include <string>
#include <vector>

#include "placegraph/building.hpp"
#include "query/map/plates.hpp"
#include "query/stream/stream.hpp"

namespace placegraph {

// About a quarter of a second of a walk, or one frame of a slower one.
struct Moment {
  struct Sighting {
    Object object;
    double seconds = 0;
  };

  double time = 0;             // Of its last frame, in seconds since the walk began.
  double seconds = 0;          // That its frames count for.
  bool follows_break = false;  // In the timestamps: nothing tells how the camera came here.
  double unseen_before = 0;    // The seconds before it in which no place was in view.
  bool has_moved = false;      // Or may have.
  std::optional<Pose> pose;

  std::string scene;  // From its frames alone, with its probability.
  double probability = 0;
  std::string tracked_scene;
  bool is_sure = false;  // Of the tracked scene.
  bool shows_place = false, shows_stairs = false;
  bool tells_scene = false;  // It shows more than walls.

  std::vector<Sighting> objects;
  std::vector<Building::View> views;  // Keyframes: those that differ from the ones before.
  std::vector<SignMeaning> signs;     // Those that came into view, other than plates.
  std::vector<SignMeaning> plates;    // In view.
  std::optional<double> floor;        // That a sign names.
};

// Records a walk, so that it can be cut into visits with hindsight. The classifier must outlive it.
class WalkLog {
 public:
  WalkLog(const Classifier& classifier, double frames_per_second);

  void Add(Evidence& evidence, std::optional<double> t);
  std::vector<Moment> Finish();

  // The last frame's timestamp, after Finish().
  std::optional<double> stamp() const { return stamp_; }

 private:
  // A frame after the stream has had it.
  struct Entry {
    Moment moment;
    StreamClock::Step step;
    std::optional<double> stamp;
    std::vector<View> views;  // The new ones.
    double look_age = 0;
  };

  void ReadSigns(const Evidence& evidence, const Answer& answer, Moment& moment);
  void Append(Entry entry);
  Moment& MomentAt(double age);

  const Classifier& classifier_;
  Stream stream_;
  FloorSigns floor_signs_;
  std::vector<Moment> moments_;
  std::optional<Entry> unconfirmed_;  // Waits for the next frame to confirm its timestamp.
  std::vector<View> last_views_;
  std::optional<double> stamp_, floor_;
  double now_ = 0, unseen_seconds_ = 0;
};

}  // namespace placegraph
