#include "placegraph/speech.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "graph/base/text.hpp"
#include "placegraph/placegraph.hpp"

namespace placegraph {
namespace {

class Sentences {
 public:
  void Add(std::string words) {
    words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    words += '.';
    if (std::ranges::count(said_, words) == 0) said_.push_back(std::move(words));
  }

  void AddSign(const Answer::Direction& sign, std::string_view bearing) {
    std::string words = (sign.sign == "number" ? "number " : "") + ToText(sign);
    if (sign.direction.empty() && !bearing.empty()) {
      words += bearing == "ahead" ? ", in front of you" : fmt::format(", on your {}", bearing);
    }
    Add(std::move(words));
  }

  std::string Joined() const { return fmt::format("{}", fmt::join(said_, " ")); }

 private:
  std::vector<std::string> said_;
};

// A synthesiser would read out the slash in "train_station/platform".
std::string PlaceName(std::string_view scene) {
  if (scene.ends_with("/indoor")) scene.remove_suffix(std::string_view("/indoor").size());
  return Spoken(fmt::format("{}", fmt::join(Split(scene, '/'), " ")));
}

Answer::Direction Meaning(const Sign& sign) { return {sign.label, sign.direction, sign.text}; }

}  // namespace

std::string ToSpeech(const Answer& answer, std::span<const Sign> signs) {
  Sentences speech;
  for (const Sign& sign : signs) speech.AddSign(Meaning(sign), sign.bearing);
  for (const Answer::Direction& way : answer.directions) speech.AddSign(way, {});
  if (answer.confident || answer.confidence >= 0.5) {
    speech.Add((answer.confident ? "place: " : "place: probably ") + PlaceName(answer.scene));
  }
  return speech.Joined();
}

std::string EventsToSpeech(const Answer& answer, std::span<const Sign> signs) {
  Sentences speech;
  for (const Answer::Event& event : answer.events) {
    if (event.entered.empty()) {
      const auto seen = std::ranges::find(signs, event.sign, Meaning);
      speech.AddSign(event.sign, seen == signs.end() ? "" : seen->bearing);
    } else {
      speech.Add("entered " + PlaceName(event.entered));
    }
  }
  return speech.Joined();
}

}  // namespace placegraph
