#include "engine/api/map/map_input.hpp"

#include <fmt/ranges.h>

#include "engine/api/map/input_kind.hpp"
#include "graph/base/bytes.hpp"

namespace placegraph {

MapInput::MapInput(Building& building, const Classifier& classifier, double time,
                   bool is_time_given, double frames_per_second)
    : building_(building),
      time_(time),
      digest_(fmt::format("{} {}", is_time_given ? time : 0, frames_per_second)),
      rooms_(draft_, &classifier, time),
      walk_(classifier, frames_per_second, draft_) {}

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

bool MapInput::IsContinuedAt(std::optional<double> t) const {
  return t && last_time_ && *t >= *last_time_ && *t - *last_time_ <= kLongestWalkStep;
}

void MapInput::Finish() {
  is_walk_ ? walk_.Finish(time_) : rooms_.Finish();
  const std::string source = fmt::format("{:016x}", Hash64(digest_));
  if (std::ranges::count(draft_.sources, source) > 0) return;
  draft_.sources.push_back(source);
  building_ = std::move(draft_);
}

}  // namespace placegraph
