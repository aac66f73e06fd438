// Written directly, not through a JSON tree, which would take longer than the query.

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "graph/base/json.hpp"
#include "graph/map/pose_json.hpp"
#include "placegraph/placegraph.hpp"

namespace placegraph {
namespace {

class JsonLine {
 public:
  // Inlined, the copy of a literal is a move or two.
  [[gnu::always_inline]] JsonLine& Raw(std::string_view json) {
    const size_t size = out_.size();
    out_.resize(size + json.size());
    std::memcpy(out_.data() + size, json.data(), json.size());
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
    if (value < 0 && scaled > 0) Raw("-");
    fmt::format_to(fmt::appender(out_), FMT_COMPILE("{}"), scaled / 10'000);
    const auto digit = [&](uint64_t place) { return static_cast<char>('0' + scaled / place % 10); };
    const std::array decimals = {'.', digit(1000), digit(100), digit(10), digit(1)};
    return Raw({decimals.data(), decimals.size()});
  }

  template <typename Items, typename Write>
  void List(std::string_view key, const Items& items, Write write) {
    Raw(",\"").Raw(key).Raw("\":[");
    for (const auto& item : items) {
      if (&item != items.data()) Raw(",");
      write(item);
    }
    Raw("]");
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

  // With room for the caller's line break.
  std::string Take() {
    std::string line;
    line.reserve(out_.size() + 1);
    line.append(out_.data(), out_.size());
    return line;
  }

 private:
  fmt::basic_memory_buffer<char, 2048> out_;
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
