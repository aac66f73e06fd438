#include "ingest/ros/detections.hpp"

#include "ingest/core/values.hpp"
#include "ingest/table/listed.hpp"

namespace placegraph {
namespace {

std::optional<Json> Detections(Json message) {
  // Annotations may have "bounding_boxes" too, but only darknet_ros has a header beside them.
  if (!Field(message, {"header"})) return Field(message, {"detections"});
  return Field(message, {"detections", "bounding_boxes"});
}

// `ros2 topic echo --no-str` prints "<string length: <3>>", and `rostopic echo --nostr` the like.
void Add(std::string_view name, uint32_t count, float score, ReadContext& context) {
  if (name.starts_with("<string length"))
    Fail(kBadInput, "the names are left out; echo with the strings");
  context.records.Add(name, count, score);
}

// A detection's results are alternative classes for one object, in no order.
void AddDetection(Json detection, ReadContext& context) {
  if (detection.is_string())
    Fail(kBadInput, "the detections are cut short; echo with --full-length");
  const auto results = Field(detection, {"results"});
  if (!results) {
    const ListedObject listed = ReadListed(detection, context);
    return Add(listed.name, listed.count, listed.score, context);
  }
  std::optional<Json> best;
  float best_score = 0;
  for (const Json result : List(*results, "\"results\"")) {
    const Json hypothesis = Field(result, {"hypothesis"}).value_or(result);
    const auto id = Field(hypothesis, {"class_id", "id"});
    if (!id) Fail(kBadInput, "a result has no \"class_id\" or \"id\"");
    const float score =
        Score(Number(Required(hypothesis, "score", "a result")), Id(*id, "a class"));
    if (!best || score > best_score) {
      best = id;
      best_score = score;
    }
  }
  if (best) Add(ClassName(*best, context), 1, best_score, context);
}

// rosbridge wraps each message.
Json Unwrap(Json json) { return Field(json, {"msg", "message"}).value_or(json); }

}  // namespace

std::optional<double> Stamp(Json message) {
  const auto header = Field(message, {"header"});
  const auto stamp = header ? Field(*header, {"stamp"}) : std::nullopt;
  if (!stamp) return std::nullopt;
  const auto part = [&](std::initializer_list<std::string_view> keys) {
    const auto field = Field(*stamp, keys);
    const auto number = field ? Number(*field) : 0;
    if (!number) Fail(kBadInput, "the stamp's \"{}\" must be a number", *keys.begin());
    return *number;
  };
  const double seconds = stamp->is_object()
                             ? part({"sec", "secs"}) + part({"nanosec", "nsecs", "nsec"}) / 1e9
                             : Number(*stamp).value_or(0);
  return seconds == 0 ? std::nullopt : std::optional(seconds);
}

bool IsListOfDetections(std::string_view field) {
  return IsOneOf(field, "detections bounding_boxes");
}

bool IsVisionMessage(Json json) { return Detections(json) || Detections(Unwrap(json)); }

void ReadVisionMessage(Json json, Observation& observation, ReadContext& context) {
  context.file.Found(kVisionMsgs, "vision_msgs");
  const Json message = Detections(json) ? json : Unwrap(json);
  observation.t = Stamp(message);
  const std::optional<Json> detections = Detections(message);
  if (!detections) Fail(kBadInput, "the message has no \"detections\"");
  if (detections->is_string())
    Fail(kBadInput, "the detections are left out; echo without --no-arr");
  for (const Json detection : List(*detections, "\"detections\"")) {
    if (!observation.t) observation.t = Stamp(detection);
    AddDetection(detection, context);
  }
}

}  // namespace placegraph
