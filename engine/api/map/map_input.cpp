#include "engine/api/map/map_input.hpp"

#include <fmt/ranges.h>

#include "graph/base/bytes.hpp"
#include "query/map/sightings.hpp"
#include "query/map/walk_mapper.hpp"

namespace placegraph {

MapInput::MapInput(Building& building, const Classifier& classifier, double time,
                   bool is_time_given, double frames_per_second)
    : classifier_(classifier),
      building_(building),
      time_(time),
      digest_(fmt::format("{} {}", is_time_given ? time : 0, frames_per_second)),
      rooms_(draft_, &classifier, time),
      walk_(classifier, frames_per_second) {}

// Of the evidence and not the file, so that a copy in another format or folder is the same.
void MapInput::Digest(const Evidence& evidence, std::optional<double> t, std::string_view more) {
  ByteWriter bytes;
  bytes.Text(digest_);
  bytes.Text(more);
  bytes.Fixed(t.value_or(-1));
  for (const Object& object : evidence.objects) {
    bytes.Text(object.name);
    bytes.Number(object.count);
  }
  for (const SignMeaning& sign : evidence.signs)
    bytes.Text(fmt::format("{}\n{}\n{}\n{}", sign.sign, sign.text, sign.words, sign.direction));
  for (const Look& look : evidence.looks) bytes.Text(look.scene);
  for (const View& view : evidence.views) bytes.Floats(view.values);
  if (const std::optional<Pose>& pose = evidence.pose) {
    for (const double value : {pose->x, pose->y, pose->z}) bytes.Fixed(value);
  }
  digest_ = Hash128(bytes.bytes());
}

void MapInput::AddRoom(const Record& record, const std::optional<RoomNode>& node) {
  const Observation& room = record.observation;
  std::string more = room.id + '\n' + room.scene;
  // A file that is named for its room may have a twin on another floor.
  if (std::filesystem::path(room.id).stem() == std::filesystem::path(record.file).stem())
    more += std::filesystem::absolute(record.file).parent_path().filename().string();
  if (node) {
    more += fmt::format("{} {} {}", node->id, node->position.value_or(std::array<double, 3>()),
                        node->neighbours);
    rooms_.SetNode(*node);
  }
  Digest(Evidence(room), room.t, more);
  rooms_.Add(record);
}

void MapInput::AddFrame(Evidence& evidence, std::optional<double> t) {
  Digest(evidence, t, "");
  is_walk_ = true;
  last_time_ = t;
  walk_.Add(evidence, t);
}

void MapInput::Finish() {
  if (!is_walk_) rooms_.Finish();
  const std::string source = fmt::format("{:016x}", Hash64(digest_));
  if (std::ranges::count(draft_.sources, source) > 0) return;
  const std::vector<Moment> walk = walk_.Finish();
  MapWalk(classifier_, walk, IsDate(walk_.stamp()) ? walk_.stamp().value_or(0) : time_, draft_);
  draft_.sources.push_back(source);
  building_ = std::move(draft_);
}

}  // namespace placegraph
