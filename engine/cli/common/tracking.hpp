#pragma once

#include <optional>
#include <string>

#include "engine/cli/common/options.hpp"
#include "placegraph/guide.hpp"

// What `track` and `guide` share, in both programs.
namespace placegraph::cli {

inline const CommandEntry kGuide = {"guide", "Lead to a goal, by the signs and a map",
                                    "guide --to \"platform 2\" --map station.json --camera 0"};

Options DeclareGuide(GuideOptions* guide);

// Answers each observation of a file or a pipe.
struct TrackedInput {
  void Run(const EngineOptions& options, ReadOptions reading) const;

  std::string path;
  double fps = Tracker::kUsualFrameRate;
  bool events_only = false, json = false;
  Detail detail;
  std::optional<GuideOptions> guide;
};

// With `is_guide`, it is `guide --input`.
std::unique_ptr<Command> MakeTrack(bool is_guide);

}  // namespace placegraph::cli
