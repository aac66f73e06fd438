#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/cli/common/command.hpp"
#include "placegraph/map.hpp"

namespace placegraph::cli {

// Turns images and videos into frames. Only the program that links OpenCV has one.
class MediaReader {
 public:
  virtual ~MediaReader() = default;

  virtual Options Declare() = 0;
  virtual bool IsMedia(const std::string& path) const = 0;

  // Comes before Frames(). Returns the engine that the frames are for.
  virtual Engine Open(const EngineOptions& options, double min_score) = 0;
  virtual MapEditor::Frames Frames(const std::string& path) const = 0;
};

// `map` and its commands. `media` may be null.
std::vector<CommandEntry> MapCommands(const std::shared_ptr<MediaReader>& media);

std::unique_ptr<Command> MakeMapBuild(std::shared_ptr<MediaReader> media);
std::unique_ptr<Command> MakeMapTeach(std::shared_ptr<MediaReader> media);
std::unique_ptr<Command> MakeMapConnect();
std::unique_ptr<Command> MakeMapRename();
std::unique_ptr<Command> MakeMapJoin();
std::unique_ptr<Command> MakeMapForget();
std::unique_ptr<Command> MakeMapShow();
std::unique_ptr<Command> MakeMapDiff();
std::unique_ptr<Command> MakeMapLabel();
std::unique_ptr<Command> MakeRoute();

}  // namespace placegraph::cli
