#include "engine/speech/locale.hpp"
#include "engine/speech/wording.hpp"
#include "graph/base/text.hpp"
#include "placegraph/placegraph.hpp"
#include "query/answer/confidence.hpp"

namespace placegraph {
namespace {

std::string WithChance(const std::string& name, double chance) {
  return Phrase("answer.chance", {{"name", name}, {"chance", Percent(chance)}});
}

std::string PlaceText(const Answer& answer) {
  if (answer.scene.empty()) return Phrase("answer.unknown");
  std::string places = WithChance(Spoken(answer.scene), answer.confidence);
  if (answer.confident) return places;

  double chance = answer.confidence;
  if (answer.ranking.size() > 1 && answer.ranking[1].probability >= answer.confidence / 5) {
    const Answer::Candidate& rival = answer.ranking[1];
    std::string other = WithChance(Spoken(rival.scene), rival.probability);
    // A tracker holds on to its scene for a while after another has become likelier.
    if (rival.probability > chance) places.swap(other);
    places = Phrase("answer.either", {{"first", places}, {"second", other}});
    chance += rival.probability;
  }
  std::string sure;
  for (const Answer::Level& level : answer.levels) {
    if (level.probability >= kConfident)
      sure += (sure.empty() ? "" : Phrase("list.names")) + level.name;
  }
  const std::string key = chance >= 0.5 ? "answer.probably" : "answer.perhaps";
  return Phrase(sure.empty() ? key : key + ".levels", {{"levels", sure}, {"places", places}});
}

}  // namespace

std::string ToText(const Answer& answer) {
  if (!answer.room) return PlaceText(answer);
  return Phrase(answer.room->empty() ? "answer.no_room" : "answer.room",
                {{"room", WithChance(WithArticle(*answer.room), answer.room_confidence)},
                 {"place", PlaceText(answer)}});
}

}  // namespace placegraph
