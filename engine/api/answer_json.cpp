// Written directly, not through a JSON tree, which would take longer than the query.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "graph/base/json.hpp"
#include "graph/map/pose_json.hpp"
#include "placegraph/placegraph.hpp"

namespace placegraph {
namespace {

class JsonLine {
 public:
  JsonLine() { out_.reserve(640); }

  JsonLine& Raw(std::string_view json) {
    out_ += json;
    return *this;
  }

  JsonLine& Text(std::string_view text) {
    const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, plain)) return Raw("\"").Raw(text).Raw("\"");
    return Raw(JsonText(text, /*ensure_ascii=*/true));
  }

  JsonLine& TextOrNull(std::string_view text) { return text.empty() ? Raw("null") : Text(text); }

  // To four decimal places.
  JsonLine& Number(double value) {
    const auto scaled = static_cast<uint64_t>(std::llrint(std::abs(value) * 1e4));
    std::array<char, 32> digits;
    char* end = digits.data();
    if (value < 0 && scaled > 0) *end++ = '-';
    char* const point = std::to_chars(end, end + 20, scaled / 10'000).ptr;
    // The leading 1 keeps the decimals' zeros, and the point takes its place.
    end = std::to_chars(point, point + 5, 10'000 + scaled % 10'000).ptr;
    *point = '.';
    return Raw({digits.data(), end});
  }

  template <typename Items, typename Write>
  void List(std::string_view key, const Items& items, Write write) {
    Raw(",\"").Raw(key).Raw("\":[");
    for (const auto& item : items) {
      if (&item != items.data()) out_ += ',';
      write(item);
    }
    out_ += ']';
  }

  void Direction(const SignMeaning& way) {
    Raw("{\"sign\":").Text(way.sign).Raw(",\"direction\":").TextOrNull(way.direction);
    if (!way.text.empty()) Raw(",\"text\":").Text(way.text);
    if (!way.words.empty()) Raw(",\"words\":").Text(way.words);
    if (!way.beside.empty())
      List("beside", way.beside, [&](const std::string& line) { Text(line); });
    if (way.status != SignMeaning::Status::kOpen) Raw(",\"status\":").Text(ToText(way.status));
    Raw("}");
  }

  std::string Take() { return std::move(out_); }

 private:
  std::string out_;
};

}  // namespace

std::string ToJson(const Answer& answer, std::string_view id) {
  JsonLine json;
  json.Raw("{\"id\":").TextOrNull(id);
  if (answer.t) json.Raw(",\"t\":").Raw(JsonText(*answer.t));
  json.Raw(",\"scene\":").TextOrNull(answer.scene);
  json.Raw(",\"lambda\":").Number(answer.lambda).Raw(",\"confidence\":").Number(answer.confidence);
  json.Raw(answer.confident ? ",\"confident\":true" : ",\"confident\":false");
  if (answer.room) {
    json.Raw(",\"room\":").TextOrNull(*answer.room);
    json.Raw(",\"room_confidence\":").Number(answer.room_confidence);
  }
  if (!answer.building.empty()) json.Raw(",\"building\":").Text(answer.building);
  json.List("ranking", answer.ranking, [&](const Answer::Candidate& place) {
    json.Raw("{\"scene\":").Text(place.scene).Raw(",\"score\":").Number(place.score);
    json.Raw(",\"probability\":").Number(place.probability).Raw("}");
  });
  json.List("levels", answer.levels, [&](const Answer::Level& level) {
    json.Raw("{\"name\":")
        .Text(level.name)
        .Raw(",\"probability\":")
        .Number(level.probability)
        .Raw("}");
  });
  json.List("ignored", answer.ignored, [&](const std::string& name) { json.Text(name); });
  json.List("read_as", answer.read_as, [&](const Answer::Reading& reading) {
    json.Raw("{\"name\":").Text(reading.name).Raw(",\"object\":").Text(reading.object).Raw("}");
  });
  json.List("directions", answer.directions,
            [&](const Answer::Direction& way) { json.Direction(way); });
  if (!answer.evidence.empty()) {
    json.List("evidence", answer.evidence, [&](const Answer::Contribution& part) {
      json.Raw("{\"object\":").Text(part.object).Raw(",\"for_scene\":").Number(part.for_scene);
      json.Raw(",\"against_runner_up\":").Number(part.against_runner_up).Raw("}");
    });
  }
  json.List("events", answer.events, [&](const Answer::Event& event) {
    if (event.entered.empty()) {
      json.Raw("{\"sign\":").Direction(event.sign);
    } else {
      json.Raw("{\"entered\":").Text(event.entered);
      if (!event.room.empty()) json.Raw(",\"room\":").Text(event.room);
      if (event.is_drop) json.Raw(",\"drop\":true");
    }
    json.Raw("}");
  });
  if (const auto& guidance = answer.guidance) {
    json.Raw(",\"guidance\":{\"direction\":").TextOrNull(guidance->direction);
    json.Raw(",\"next\":").TextOrNull(guidance->next);
    json.Raw(guidance->arrived ? ",\"arrived\":true" : ",\"arrived\":false");
    json.Raw(",\"sentence\":").TextOrNull(guidance->sentence);
    json.Raw(",\"pose\":").Raw(JsonText(PoseJson(guidance->pose))).Raw("}");
  }
  return json.Raw("}").Take();
}

}  // namespace placegraph
