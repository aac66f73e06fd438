#include <utility>

#include "engine/cli/common/terminal.hpp"
#include "engine/cli/map/commands.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"
#include "placegraph/video.hpp"

namespace placegraph::cli {
namespace {

// Enough to confirm a sign that is in view for a second.
constexpr double kFramesPerSecond = 5;

class ImageReader : public MediaReader {
 public:
  Options Declare() override { return models_.Declare(); }

  // A pipe can be read only once, and is taken for observations.
  bool IsMedia(const std::string& path) const override {
    return IsVideo(path) || (std::filesystem::is_regular_file(path) && IsAnyImage({path}));
  }

  Engine Open(const EngineOptions& options, double min_score) override {
    engine_ = models_.Open({.engine = options, .min_score = min_score, .keep_views = true});
    return engine_->engine();
  }

  MapEditor::Frames Frames(const std::string& path) const override {
    if (!IsVideo(path)) {
      Frame photograph = engine_->See(LoadImage(path)).frame;
      if (photograph.view.empty())
        PrintNote(path + " shows no room: it may be too dark, blurred or close.");
      return [frame = std::optional(std::move(photograph))]() mutable {
        return std::exchange(frame, std::nullopt);
      };
    }
    return [video = std::shared_ptr(OpenVideo(path, kFramesPerSecond)),
            tracker = std::make_shared<ImageTracker>(*engine_)]() -> std::optional<Frame> {
      const std::optional<VideoFrame> next = video->Next();
      if (!next) return std::nullopt;
      return tracker->Update(next->image, next->t).frame;
    };
  }

 private:
  ModelArguments models_;
  std::optional<ImageEngine> engine_;
};

}  // namespace

std::shared_ptr<MediaReader> MakeMediaReader() { return std::make_shared<ImageReader>(); }

}  // namespace placegraph::cli
