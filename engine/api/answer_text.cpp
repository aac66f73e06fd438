#include <fmt/core.h>

#include "engine/api/sign_phrases.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "placegraph/placegraph.hpp"
#include "query/answer/confidence.hpp"

namespace placegraph {
namespace {

std::string PlaceText(const Answer& answer) {
  if (answer.scene.empty()) return "unknown place";
  const auto named = [](const std::string& scene, double chance) {
    return fmt::format("{} ({})", Spoken(scene), Percent(chance));
  };
  std::string places = named(answer.scene, answer.confidence);
  if (answer.confident) return places;

  double chance = answer.confidence;
  if (answer.ranking.size() > 1 && answer.ranking[1].probability >= answer.confidence / 5) {
    const Answer::Candidate& rival = answer.ranking[1];
    const std::string other = named(rival.scene, rival.probability);
    // A tracker holds on to its scene for a while after another has become likelier.
    places = rival.probability > chance ? other + " or " + places : places + " or " + other;
    chance += rival.probability;
  }
  std::string sure;
  for (const Answer::Level& level : answer.levels) {
    if (level.probability >= kConfident) sure += (sure.empty() ? "" : ", ") + level.name;
  }
  return fmt::format("{}: {} {}", sure.empty() ? "not sure" : sure,
                     chance >= 0.5 ? "probably" : "perhaps", places);
}

}  // namespace

std::string ToText(const Answer::Direction& sign) {
  return SignPhrase(sign) + (sign.direction.empty() ? "" : ": go " + WayPhrase(sign.direction));
}

std::string ToText(const Answer::Event& event) {
  if (!event.room.empty()) return "entered " + WithArticle(event.room);
  return event.entered.empty() ? ToText(event.sign) : "entered " + Spoken(event.entered);
}

std::string ToText(const Answer& answer) {
  if (!answer.room) return PlaceText(answer);
  if (answer.room->empty()) return PlaceText(answer) + "; no room of the map is sure";
  return fmt::format("in {} ({}); {}", WithArticle(*answer.room), Percent(answer.room_confidence),
                     PlaceText(answer));
}

}  // namespace placegraph
