#include "placegraph/session.hpp"

#include <chrono>
#include <cmath>

#include "engine/live/request.hpp"
#include "engine/perception/sight_json.hpp"
#include "engine/speech/locale.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "placegraph/guide.hpp"
#include "placegraph/speech_queue.hpp"

namespace placegraph {

struct Session::State {
  OrderedJson Say(double now) {
    constexpr std::array kUrgencies = {"hazard", "closure", "direction", "information"};
    const std::optional<Utterance> next = queue.Next(now);
    if (!next) return nullptr;
    return {{"id", next->id},
            {"text", next->text},
            {"urgency", kUrgencies.at(static_cast<size_t>(next->urgency))}};
  }

  void Guide(const Request& request) {
    StopGuidance(tracker.tracker());
    queue.Clear();
    const std::string goal = request.Get<std::string>("to").value_or("");
    if (Trim(goal).empty()) return;
    StartGuidance(
        tracker.tracker(),
        {goal, request.Get<std::string>("from").value_or(""),
         request.Get<std::vector<std::string>>("avoid").value_or(std::vector<std::string>())});
  }

  std::string language;
  ImageTracker tracker;
  SpeechQueue queue{language};
  SpeechOptions speech;
  Sight latest;
  double latest_t = -INFINITY;
};

Session::Session(const ImageEngine& engine, bool live)
    : state_(new State{engine.engine().language(), ImageTracker(engine, {.live = live})}) {}

Session::~Session() = default;

std::string Session::See(const ImageView& image, double t) {
  const auto start = std::chrono::steady_clock::now();
  Sight& sight = state_->latest = state_->tracker.Update(image, t);
  state_->latest_t = t;
  if (auto& guidance = sight.answer.guidance)
    guidance->sentence = ToSpeech(guidance->messages, state_->language);
  Enqueue(sight, state_->speech, t, state_->queue);
  // A frame that took long to read is that much older.
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return JsonText(
      {{"say", state_->Say(t + taken.count())}, {"sight", OrderedJson::parse(ToJson(sight))}});
}

std::string Session::Ask(std::string_view json, double t) {
  constexpr double kOldestSight = 2;
  State& state = *state_;
  const Request request(json, "language to from avoid find pitch spoken repeat more");
  if (!request.Has("to") && (request.Has("from") || request.Has("avoid")))
    Fail(kBadOption, R"("from" and "avoid" belong to a goal; send "to" with them)");
  if (const auto language = request.Get<std::string>("language"))
    state.queue.SetLanguage(state.language = Locale::Of(*language).code(), t);
  const bool has_sight = t - state.latest_t <= kOldestSight;
  if (const auto find = request.Get<std::string>("find")) {
    if (!find->empty()) CheckObject({*find});
    state.tracker.Find(state.speech.find = *find);
    // A sign that is in view already will not be news again.
    if (!find->empty() && has_sight)
      state.queue.More(ToMessages(state.latest.answer, state.latest.frame.signs, state.speech), t);
  }
  if (request.Has("pitch")) state.tracker.SetPitch(request.Get<double>("pitch"));
  if (const auto id = request.Get<uint64_t>("spoken")) state.queue.Finished(*id);
  if (request.Has("to")) state.Guide(request);
  if (request.Get<bool>("repeat") == true) state.queue.Repeat(t);
  if (request.Get<bool>("more") == true) {
    state.queue.More(
        has_sight ? ToMessages(state.latest, {.all_words = true}) : std::vector<Message>(), t);
  }
  return JsonText({{"say", state.Say(t)}});
}

}  // namespace placegraph
