#include "engine/perception/sight_json.hpp"

#include "graph/map/pose_json.hpp"
#include "placegraph/see.hpp"

namespace placegraph {
namespace {

OrderedJson BoxJson(const Box& box) { return {box.x, box.y, box.width, box.height}; }

OrderedJson SightJson(const Sight& sight, std::string_view id, std::string_view source) {
  OrderedJson json = OrderedJson::parse(ToJson(sight.answer, id));
  json["image"] = TextOrNull(source);
  json["signs"] = OrderedJson::array();
  for (const Sign& sign : sight.signs) json["signs"].push_back(SignJson(sign));
  json["looks"] = OrderedJson::object();
  for (const Look& look : sight.looks) json["looks"][look.scene] = Rounded(look.probability);
  if (sight.sought) {
    json["sought"] = {{"name", sight.sought->name},
                      {"chance", Rounded(sight.sought->chance)},
                      {"bearing", TextOrNull(sight.sought->bearing)}};
  }
  if (!sight.aim.empty()) json["aim"] = sight.aim;
  if (sight.frame.pose) json["pose"] = PoseJson(sight.frame.pose);
  json["models"] = sight.models;
  if (!sight.detections) return json;
  json["detections"] = OrderedJson::array();
  for (const auto& [name, score, box] : *sight.detections) {
    json["detections"].push_back(
        {{"name", name}, {"score", Rounded(score)}, {"box", BoxJson(box)}});
  }
  return json;
}

}  // namespace

OrderedJson SignJson(const Sign& sign) {
  OrderedJson json = {{"label", sign.label},
                      {"confidence", Rounded(sign.confidence)},
                      {"box", BoxJson(sign.box)},
                      {"text", TextOrNull(sign.text)},
                      {"words", TextOrNull(sign.words)},
                      {"direction", TextOrNull(sign.direction)},
                      {"bearing", TextOrNull(sign.bearing)}};
  if (sign.block > 0) json["block"] = sign.block;
  if (sign.may_point) json["may_point"] = true;
  if (sign.is_crossed_out) json["crossed_out"] = true;
  if (sign.has_unread) json["unread"] = true;
  return json;
}

std::string ToJson(const Sight& sight, std::string_view image) {
  return JsonText(SightJson(sight, image, image));
}

std::string ToJson(const Sight& sight, std::string_view video, size_t index, double t) {
  OrderedJson json = SightJson(sight, std::to_string(index), video);
  json["t"] = Rounded(t);
  if (sight.detections) json["detections_age"] = Rounded(sight.detections_age);
  return JsonText(json);
}

}  // namespace placegraph
