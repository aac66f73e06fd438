#include <fmt/core.h>

#include "graph/base/text.hpp"
#include "placegraph/placegraph.hpp"
#include "query/answer/confidence.hpp"

namespace placegraph {
namespace {

using Phrases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string Phrase(std::string_view name, Phrases phrases) {
  for (const auto& [known, phrase] : phrases) {
    if (known == name) return std::string(phrase);
  }
  return Spoken(name);
}

}  // namespace

std::string ToText(const Answer::Direction& sign) {
  std::string text = Phrase(sign.sign, {{"men_toilet", "men's toilet"},
                                        {"women_toilet", "women's toilet"},
                                        {"accessibility", "wheelchair access"},
                                        {"number", ""}});
  if (!sign.text.empty()) text += (text.empty() ? "" : " ") + sign.text;
  if (sign.direction.empty()) return text;
  return text + ": go " +
         Phrase(sign.direction, {{"up", "ahead"},
                                 {"up_left", "ahead and left"},
                                 {"up_right", "ahead and right"},
                                 {"down_left", "down and left"},
                                 {"down_right", "down and right"}});
}

std::string ToText(const Answer::Event& event) {
  return event.entered.empty() ? ToText(event.sign) : "entered " + Spoken(event.entered);
}

std::string ToText(const Answer& answer) {
  if (answer.scene.empty()) return "unknown place";
  const auto named = [](const std::string& scene, double chance) {
    return fmt::format("{} ({})", Spoken(scene), Percent(chance));
  };
  std::string places = named(answer.scene, answer.confidence);
  if (answer.confident) return places;

  double chance = answer.confidence;
  if (answer.ranking.size() > 1 && answer.ranking[1].probability >= answer.confidence / 5) {
    places += " or " + named(answer.ranking[1].scene, answer.ranking[1].probability);
    chance += answer.ranking[1].probability;
  }
  std::string sure;
  for (const Answer::Level& level : answer.levels) {
    if (level.probability >= kConfident) sure += (sure.empty() ? "" : ", ") + level.name;
  }
  return fmt::format("{}: {} {}", sure.empty() ? "not sure" : sure,
                     chance >= 0.5 ? "probably" : "perhaps", places);
}

}  // namespace placegraph
