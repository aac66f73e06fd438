#include "ingest/formats/typed_evidence.hpp"

#include <algorithm>

#include "ingest/core/values.hpp"
#include "ingest/ros/transform.hpp"

namespace placegraph {

void AddSigns(Json signs, RecordBuilder& records) {
  for (const Json item : List(signs, "\"signs\"")) {
    const auto label = item.is_object() ? Field(item, {"label"}) : item;
    if (!label) Fail(kBadInput, "a sign has no \"label\"");
    Sign sign = {.label = std::string(Text(*label, "a sign's label")),
                 .direction = std::string(TextField(item, {"direction"})),
                 .bearing = std::string(TextField(item, {"bearing"})),
                 .words = std::string(TextField(item, {"words"}))};
    if (const auto text = Field(item, {"text"})) sign.text = Id(*text, "a sign's \"text\"");
    if (const auto confidence = Field(item, {"confidence", "score"})) {
      sign.confidence = Score(Number(*confidence), sign.label);
    }
    for (const auto& [key, member] : {std::pair("may_point", &sign.may_point),
                                      {"crossed_out", &sign.is_crossed_out},
                                      {"unread", &sign.has_unread}}) {
      const auto flag = Field(item, {key});
      if (flag && flag->get(*member) != simdjson::SUCCESS)
        Fail(kBadInput, "a sign's \"{}\" is neither true nor false", key);
    }
    if (const auto block = Field(item, {"block"})) {
      sign.block = ParseInteger<int>(Id(*block, "a sign's \"block\"")).value_or(0);
      if (sign.block < 1 || sign.block > 1'000'000)
        Fail(kBadInput, "a sign's \"block\" is not a whole number from 1 to a million");
    }
    // A notice closes the ways that it hangs near.
    if (const auto box = Field(item, {"box"});
        box && box->is_array() && List(*box, "").size() == 4) {
      std::vector<int> sides;
      for (const Json side : List(*box, ""))
        sides.push_back(static_cast<int>(std::clamp(Number(side).value_or(0), -1e6, 1e6)));
      sign.box = {sides[0], sides[1], sides[2], sides[3]};
    }
    // Another key may hold the arrow or the confidence, so it must not be ignored.
    if (item.is_object()) {
      for (const auto [key, value] : Members(item)) {
        if (IsOneOf(key,
                    "label text words direction confidence score bearing box id may_point block "
                    "crossed_out unread"))
          continue;
        Fail(kBadInput,
             "a sign has \"{}\"; its keys are label, text, words, direction, confidence, block, "
             "may_point, unread and crossed_out",
             Excerpt(key));
      }
    }
    records.Add(std::move(sign));
  }
}

std::optional<Pose> ReadPose(Json pose) {
  if (Field(pose, {"position"})) return ros::ToPose(ros::ReadTransform(pose));
  if (!Field(pose, {"x", "y"})) return std::nullopt;
  const auto number = [](Json value) {
    const std::optional<double> read = Number(value);
    if (!read) Fail(kBadInput, "a pose's x, y, z and yaw must be numbers");
    return *read;
  };
  const std::optional<Json> z = Field(pose, {"z"}), yaw = Field(pose, {"yaw", "theta"});
  return Pose{number(Required(pose, "x", "a pose")), number(Required(pose, "y", "a pose")),
              z ? number(*z) : 0, yaw ? number(*yaw) : 0};
}

std::vector<Look> ReadLooks(Json looks) {
  std::vector<Look> read;
  const auto add = [&](std::string_view scene, std::optional<Json> probability) {
    read.push_back(
        {std::string(scene), Score(probability ? Number(*probability) : std::nullopt, scene)});
  };
  if (looks.is_object()) {
    for (const auto [scene, probability] : Members(looks)) add(scene, probability);
    return read;
  }
  for (const Json item : List(looks, "\"looks\", unless it is scenes with their probabilities,")) {
    add(TextField(item, {"scene", "label", "name"}),
        Field(item, {"probability", "score", "confidence"}));
  }
  return read;
}

}  // namespace placegraph
