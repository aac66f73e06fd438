#pragma once

#include <string>
#include <vector>

#include "engine/cli/common/command.hpp"
#include "placegraph/map.hpp"

namespace placegraph::cli {

// Runs the models for commands that mostly need none. Only the program that links OpenCV has one.
class MediaReader {
 public:
  virtual ~MediaReader() = default;

  virtual Options Declare() = 0;
  // `topic` is the one to read in a bag, and may be empty.
  virtual bool IsMedia(const std::string& path, const std::string& topic) const = 0;

  // Comes before Frames(). Returns the engine that the frames are for.
  virtual Engine Open(const EngineOptions& options, double min_score) = 0;
  virtual MapEditor::Frames Frames(const std::string& path, const std::string& topic) const = 0;

  // For ReadOptions::see. The models are opened at the first photograph.
  virtual Frame See(const std::filesystem::path& photograph, bool is_kept) = 0;

  // As Navigator::EmbedWords. Empty, with a note, if the model cannot be had.
  virtual std::vector<float> Embed(std::string_view words) const = 0;
};

// `media` may be null.
inline Navigator::EmbedWords EmbedWith(const std::shared_ptr<MediaReader>& media) {
  if (!media) return {};
  return [media](std::string_view words) { return media->Embed(words); };
}

}  // namespace placegraph::cli
