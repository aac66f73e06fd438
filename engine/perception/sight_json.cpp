#include "engine/perception/sight_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "placegraph/see.hpp"

namespace placegraph {
namespace {

using Json = nlohmann::ordered_json;

Json BoxJson(const Box& box) { return {box.x, box.y, box.width, box.height}; }
Json TextOrNull(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json SightJson(const Sight& sight, std::string_view id, std::string_view source) {
  Json json = Json::parse(ToJson(sight.answer, id));
  json["image"] = TextOrNull(source);
  json["signs"] = Json::array();
  for (const Sign& sign : sight.signs) json["signs"].push_back(SignJson(sign));
  constexpr size_t kLooksShown = 5;
  json["looks"] = Json::object();
  for (const Look& look : std::span(sight.looks).first(std::min(sight.looks.size(), kLooksShown))) {
    json["looks"][look.scene] = Rounded(look.probability);
  }
  json["models"] = sight.models;
  if (!sight.detections) return json;
  json["detections"] = Json::array();
  for (const auto& [name, score, box] : *sight.detections) {
    json["detections"].push_back(
        {{"name", name}, {"score", Rounded(score)}, {"box", BoxJson(box)}});
  }
  return json;
}

}  // namespace

double Rounded(double confidence) { return std::round(confidence * 1e4) / 1e4; }

Json SignJson(const Sign& sign) {
  Json json = {{"label", sign.label},
               {"confidence", Rounded(sign.confidence)},
               {"box", BoxJson(sign.box)},
               {"text", TextOrNull(sign.text)},
               {"words", TextOrNull(sign.words)},
               {"direction", TextOrNull(sign.direction)},
               {"bearing", TextOrNull(sign.bearing)}};
  if (sign.may_point) json["may_point"] = true;
  return json;
}

std::string JsonText(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string ToJson(const Sight& sight, std::string_view image) {
  return JsonText(SightJson(sight, image, image));
}

std::string ToJson(const Sight& sight, std::string_view video, size_t index, double t) {
  Json json = SightJson(sight, std::to_string(index), video);
  json["t"] = Rounded(t);
  if (sight.detections) json["detections_age"] = Rounded(sight.detections_age);
  return JsonText(json);
}

}  // namespace placegraph
