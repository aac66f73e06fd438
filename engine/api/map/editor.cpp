#include <algorithm>
#include <ctime>
#include <utility>

#include "engine/api/map/room_file.hpp"
#include "engine/api/open.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "placegraph/map.hpp"
#include "query/map/walk_mapper.hpp"

namespace placegraph {
namespace {

// How many observations are used to detect a walk.
constexpr size_t kSampleSize = 200, kMinUntimedFrames = 30;

// A walk's frames follow each other within moments. Without times, they mostly repeat.
bool IsWalk(std::span<const Observation> sample) {
  constexpr double kLongestStepSeconds = 5;
  size_t timed = 0, close = 0, repeats = 0;
  for (size_t i = 1; i < sample.size(); ++i) {
    const Observation &last = sample[i - 1], &next = sample[i];
    const double step = next.t && last.t ? *next.t - *last.t : -1;
    timed += next.t ? 1 : 0;
    close += step > 0 && step <= kLongestStepSeconds ? 1 : 0;
    repeats +=
        std::ranges::equal(next.objects, last.objects, {}, &Object::name, &Object::name) ? 1 : 0;
  }
  if (2 * timed >= sample.size()) return 2 * close > timed;
  return sample.size() >= kMinUntimedFrames && 3 * repeats > sample.size();
}

}  // namespace

MapEditor::MapEditor(Building& building, Engine engine, std::optional<double> time)
    : building_(building),
      engine_(std::move(engine)),
      time_(time.value_or(static_cast<double>(std::time(nullptr)))) {
  CheckTime(time_);
}

MapEditor::Input MapEditor::AddFile(const std::filesystem::path& path, const ReadOptions& options,
                                    Input input, double frames_per_second) {
  const Classifier& classifier = EngineInternals::ClassifierOf(engine_);
  RoomFile rooms(building_, &classifier, time_);
  WalkMapper walk(classifier, frames_per_second, building_);
  std::vector<Observation> sample;
  const auto add = [&](const Observation& each) {
    if (input == Input::kRooms) return rooms.Add(each);
    Evidence evidence(each);
    walk.Add(evidence, each.t);
  };
  const auto detect_input = [&] {
    input = IsWalk(sample) ? Input::kWalk : Input::kRooms;
    std::ranges::for_each(sample, add);
  };
  ReadOptions reading = options;
  reading.on_room = [&](const RoomNode& node) {
    input = Input::kRooms;
    rooms.SetNode(node);
  };
  ReadObservations({path}, reading, [&](Record& record) {
    if (input != Input::kTold) return add(record.observation);
    sample.push_back(std::move(record.observation));
    if (sample.size() == kSampleSize) detect_input();
  });
  if (input == Input::kTold) detect_input();
  input == Input::kRooms ? rooms.Finish() : walk.Finish(time_);
  return input;
}

void MapEditor::AddWalk(const Frames& frames, double frames_per_second) {
  WalkMapper walk(EngineInternals::ClassifierOf(engine_), frames_per_second, building_);
  while (const std::optional<Frame> frame = frames()) {
    Evidence evidence(*frame);
    walk.Add(evidence, frame->t);
  }
  walk.Finish(time_);
}

void MapEditor::Teach(const std::string& room, const Frames& frames, std::string_view scene) {
  const Classifier& classifier = EngineInternals::ClassifierOf(engine_);
  const NameResolver& resolver = classifier.resolver();
  const std::string kind = scene.empty() ? "" : resolver.graph().scenes[resolver.Scene(scene)].name;
  CheckBuilding({{{room}}});
  Sightings sightings;
  std::optional<double> last;
  while (const std::optional<Frame> frame = frames()) {
    const Evidence evidence(*frame);
    // In a stream, a frame counts only for the time since the one before.
    const double since =
        frame->t ? *frame->t - std::exchange(last, frame->t).value_or(*frame->t) : -1;
    const double seconds =
        since < 0 ? Sightings::kPhotographSeconds : std::max(since, 1 / Tracker::kUsualFrameRate);
    sightings.Add(evidence, time_, classifier.Query(evidence, {}), seconds);
    for (const SignMeaning& sign : evidence.signs) {
      if (sign.sign != "words" || !sign.direction.empty() || !PlateName(resolver, sign).empty())
        sightings.Add(sign, time_);
    }
  }
  const size_t number = FindRoom(building_, room).value_or(building_.rooms.size());
  if (number == building_.rooms.size()) building_.rooms.push_back({room});
  Building::Room& taught = building_.rooms[number];
  MergeRoom(sightings.ToRoom(), taught);
  if (kind.empty()) return;
  taught.scene = kind;
  taught.is_scene_given = true;
}

void MapEditor::Connect(std::string_view from, std::string_view to, std::optional<double> distance,
                        const std::string& via) {
  const Building::Connection link = {RoomNamed(building_, from), RoomNamed(building_, to), distance,
                                     Words(via)};
  CheckConnection(building_, link);
  placegraph::Connect(link, building_);
}

void MapEditor::Rename(std::string_view room, const std::string& name) {
  const size_t renamed = RoomNamed(building_, room);
  if (FindRoom(building_, name).value_or(renamed) != renamed)
    Fail(kBadInput, "the map has a room \"{}\" already; join the two if they are one", name);
  CheckBuilding({{{name}}});
  building_.rooms[renamed].name = name;
}

void MapEditor::Join(std::string_view room, std::string_view other) {
  const size_t kept = RoomNamed(building_, room), gone = RoomNamed(building_, other);
  if (kept == gone) Fail(kBadInput, "\"{}\" and \"{}\" are one room already", room, other);
  MergeRoom(building_.rooms[gone], building_.rooms[kept]);
  RemoveRoom(building_, gone, kept);
}

void MapEditor::Forget(std::string_view room) { RemoveRoom(building_, RoomNamed(building_, room)); }

}  // namespace placegraph
