#include "engine/cli/common/tracking.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/cli/common/ignored_names.hpp"
#include "engine/cli/common/terminal.hpp"

namespace placegraph::cli {
namespace {

// Empty if there is nothing to say.
std::string TrackedText(const Answer& answer, const std::string& id, bool events_only) {
  if (const auto& guidance = answer.guidance) {
    const bool is_timed = answer.t && *answer.t < 1e6 && !guidance->sentence.empty();
    return (is_timed ? fmt::format("{:.1f} s: ", *answer.t) : "") + guidance->sentence;
  }
  std::string text = events_only ? "" : ToText(answer);
  for (const Answer::Event& event : answer.events)
    text += (text.empty() ? "" : "; ") + ToText(event, answer.language);
  return id.empty() || text.empty() ? text : fmt::format("{}: {}", id, text);
}

class TrackCommand : public Command {
 public:
  explicit TrackCommand(bool is_guide) {
    if (is_guide) input_.guide.emplace();
  }

  Options Declare() override {
    return (input_.guide ? DeclareGuide(&*input_.guide) : Options()) +
           Options{
               Required(
                   {"--input", &input_.path, "The frames, in order; - is standard input", "PATH"}),
               {"--fps", &input_.fps, "The frame rate, for frames with no time (default: 30)", "N"},
               {"--events", &input_.events_only,
                "Print only the frames in which something is announced"},
               {"--top", &input_.detail.top, "The length of the ranking in JSON (default: 3)", "N"},
               MapOption(&map_),
               JsonOption(&input_.json)} +
           engine_.Declare() + reading_.Declare();
  }

  int Run() override {
    input_.Run(WithMap(engine_.Get(), map_, reading_.Get()), reading_.Get());
    return 0;
  }

 private:
  TrackedInput input_;
  std::string map_;
  EngineArguments engine_;
  ReadArguments reading_;
};

}  // namespace

Options DeclareGuide(GuideOptions* guide) {
  return {Required({"--to", &guide->to, "A place on the map, or what the signs call it", "GOAL"}),
          {"--from", &guide->from, "Where the traveller starts (default: found from what is seen)",
           "PLACE"},
          AvoidOption(&guide->avoid)};
}

void TrackedInput::Run(const EngineOptions& options, ReadOptions reading) const {
  const Engine engine(options);
  Tracker tracker(engine, fps);
  if (guide) StartGuidance(tracker, *guide);
  IgnoredNames ignored(engine);
  size_t gaps_in_a_row = 0;
  bool has_noted_gaps = false;
  reading.before_wait = Flush;
  ReadObservations({path}, reading, [&](Record& record) {
    const Observation& frame = record.observation;
    const Answer answer = tracker.Update(frame, detail);
    if (!json) ignored.Note(answer);
    gaps_in_a_row = tracker.HasRestarted() ? gaps_in_a_row + 1 : 0;
    if (gaps_in_a_row == 3 && !std::exchange(has_noted_gaps, true))
      PrintNote("The frames are so far apart that each is answered alone. Is `t` in seconds?");
    if (events_only &&
        (answer.guidance ? answer.guidance->sentence.empty() : answer.events.empty()))
      return;
    const std::string line =
        json ? ToJson(answer, frame.id) : Printable(TrackedText(answer, frame.id, events_only));
    if (!line.empty()) Print(line + '\n');
  });
}

std::unique_ptr<Command> MakeTrack(bool is_guide) {
  return std::make_unique<TrackCommand>(is_guide);
}

}  // namespace placegraph::cli
