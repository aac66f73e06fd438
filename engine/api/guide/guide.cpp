#include "placegraph/guide.hpp"

#include <algorithm>

#include "engine/api/guide/avoidance.hpp"
#include "engine/api/open.hpp"
#include "engine/speech/requests.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/ways.hpp"
#include "graph/scenes/limits.hpp"
#include "placegraph/speech.hpp"
#include "query/guide/map_follower.hpp"
#include "query/guide/sign_follower.hpp"

namespace placegraph {
namespace {

class Guide final : public GuideFilter {
 public:
  Guide(const std::optional<KnownRooms>& map, const GuideOptions& options, std::string language)
      : language_(std::move(language)) {
    CheckObject({options.to});
    if (Words(options.to).empty()) Fail(kBadOption, "a guide needs a goal");
    if (!map && !options.from.empty()) Fail(kBadOption, "`from` needs a `map`");
    if (map && OpenOnMap(index_.emplace(*map), options)) return;
    for (const std::string& way : options.avoid) {
      if (!HasSteps(ParseWayKind(way)))
        Fail(kBadOption,
             "by signs alone, only stairs and escalators can be avoided, and not \"{}\"", way);
    }
    follower_ = std::make_unique<SignFollower>(Requested(options.to), !options.avoid.empty(),
                                               map.has_value());
  }

  void Update(const Evidence& evidence, double seconds, Answer& answer) override {
    Answer::Guidance guidance = follower_->Update(evidence, answer, seconds);
    for (Message& message : EventsToMessages(answer)) {
      if (message.urgency <= Message::Urgency::kClosure)
        guidance.messages.push_back(std::move(message));
    }
    std::ranges::stable_sort(guidance.messages, {}, &Message::urgency);
    guidance.sentence = ToSpeech(guidance.messages, language_);
    answer.guidance = std::move(guidance);
  }

 private:
  // False if the map does not have the goal.
  bool OpenOnMap(const MapIndex& index, const GuideOptions& options) {
    const Avoidance& avoidance = avoidance_.emplace(index, options.avoid);
    const std::vector<Building::Room>& rooms = index.known.building().rooms;
    const auto start = options.from.empty()
                           ? std::nullopt
                           : std::optional(index.WayOut(index.Start(options.from)));
    MapIndex::Goal goal = index.FindGoal(options.to);
    if (!goal.rooms || goal.rooms->empty()) return false;
    if (goal.is_ambiguous)
      index.CheckChoice(options.to, *goal.rooms, start ? rooms[*start].site : "");
    if (const std::vector<size_t> walls = index.Doorsteps(*goal.rooms);
        walls.size() == goal.rooms->size())
      goal = {SpokenName(rooms[walls[0]]), walls};
    follower_ = std::make_unique<MapFollower>(goal.name, index.ways, *goal.rooms,
                                              avoidance.passage(), start);
    return true;
  }

  std::string language_;
  std::optional<MapIndex> index_;
  std::optional<Avoidance> avoidance_;
  std::unique_ptr<Follower> follower_;
};

}  // namespace

void StartGuidance(Tracker& tracker, const GuideOptions& options) {
  const Engine& engine = EngineInternals::EngineOf(tracker);
  EngineInternals::StreamOf(tracker).SetGuide(
      std::make_unique<Guide>(EngineInternals::RoomsOf(engine), options, engine.language()));
}

void StopGuidance(Tracker& tracker) { EngineInternals::StreamOf(tracker).SetGuide(nullptr); }

}  // namespace placegraph
