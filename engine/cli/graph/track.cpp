#include <fmt/core.h>

#include <utility>

#include "engine/cli/common/ignored_names.hpp"
#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/graph/commands.hpp"

namespace placegraph::cli {
namespace {

class TrackCommand : public Command {
 public:
  Options Declare() override {
    return Options{
               Required({"--input", &input_, "The frames, in order; - is standard input", "PATH"}),
               {"--fps", &fps_, "The frame rate, for frames with no time (default: 30)", "N"},
               {"--events", &events_only_, "Print only the frames in which something is announced"},
               {"--top", &detail_.top, "The length of the ranking in JSON (default: 3)", "N"},
               MapOption(&map_),
               JsonOption(&json_)} +
           engine_.Declare() + reading_.Declare();
  }

  int Run() override {
    const Engine engine(WithMap(engine_.Get(), map_, reading_.Get()));
    Tracker tracker(engine, fps_);
    IgnoredNames ignored(engine);
    ReadOptions options = reading_.Get();
    options.before_wait = Flush;
    ReadObservations({input_}, options, [&](Record& record) {
      const Observation& frame = record.observation;
      const Answer answer = tracker.Update(frame, detail_);
      if (!json_) ignored.Note(answer);
      NoteGap(tracker.HasRestarted());
      if (events_only_ && answer.events.empty()) return;
      Print((json_ ? ToJson(answer, frame.id) : Printable(Text(answer, frame.id))) + '\n');
    });
    return 0;
  }

 private:
  void NoteGap(bool is_gap) {
    gaps_in_a_row_ = is_gap ? gaps_in_a_row_ + 1 : 0;
    if (gaps_in_a_row_ == 3 && !std::exchange(noted_gaps_, true))
      PrintNote("The frames are so far apart that each is answered alone. Is `t` in seconds?");
  }

  std::string Text(const Answer& answer, const std::string& id) const {
    std::string text = events_only_ ? "" : ToText(answer);
    for (const Answer::Event& event : answer.events)
      text += (text.empty() ? "" : "; ") + ToText(event);
    return id.empty() ? text : fmt::format("{}: {}", id, text);
  }

  std::string input_, map_;
  double fps_ = Tracker::kUsualFrameRate;
  bool events_only_ = false;
  bool json_ = false;
  Detail detail_;
  EngineArguments engine_;
  ReadArguments reading_;
  size_t gaps_in_a_row_ = 0;
  bool noted_gaps_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeTrack() { return std::make_unique<TrackCommand>(); }

}  // namespace placegraph::cli
