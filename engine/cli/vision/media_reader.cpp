#include <utility>

#include "engine/cli/common/terminal.hpp"
#include "engine/cli/map/commands.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"
#include "ingest/ros/camera_topic.hpp"
#include "placegraph/bag.hpp"

namespace placegraph::cli {
namespace {

// Enough to confirm a sign that is in view for a second.
constexpr double kFramesPerSecond = 5;

class ImageReader : public MediaReader {
 public:
  Options Declare() override { return models_.Declare() + Options{models_.DetectObjectsOption()}; }

  // A pipe can be read only once, and is taken for observations.
  bool IsMedia(const std::string& path, const std::string& topic) const override {
    if (IsRecording(path)) return ros::HasOnlyImages(ros::BagsAt(path), topic);
    return IsVideo(path) || (std::filesystem::is_regular_file(path) && IsAnyImage({path}));
  }

  Engine Open(const EngineOptions& options, double min_score) override {
    engine_ = models_.Open({.engine = options, .min_score = min_score, .keep_views = true});
    return engine_->engine();
  }

  MapEditor::Frames Frames(const std::string& path, const std::string& topic) const override {
    const bool is_bag = IsRecording(path);
    if (!is_bag && !IsVideo(path)) {
      return [frame = std::optional(FrameOf(path))]() mutable {
        return std::exchange(frame, std::nullopt);
      };
    }
    const std::filesystem::path file = path;
    return [video = std::shared_ptr(is_bag ? OpenBag({&file, 1}, topic, kFramesPerSecond)
                                           : OpenVideo(file, kFramesPerSecond)),
            tracker = std::make_shared<ImageTracker>(*engine_)]() -> std::optional<Frame> {
      const std::optional<VideoFrame> next = video->Next();
      if (!next) return std::nullopt;
      return tracker->Update(next->image, next->stamp.value_or(next->t), {.pose = next->pose})
          .frame;
    };
  }

  Frame See(const std::filesystem::path& photograph, bool is_kept) override {
    if (!engine_) engine_ = models_.Open({.keep_views = is_kept});
    return FrameOf(photograph.string());
  }

  std::vector<float> Embed(std::string_view words) const override { return models_.Embed(words); }

 private:
  Frame FrameOf(const std::string& photograph) const {
    Frame frame = engine_->See(LoadImage(photograph)).frame;
    if (frame.looks.empty())
      PrintNote(photograph + " shows no room: it may be too dark, blurred or close.");
    return frame;
  }

  ModelArguments models_;
  std::optional<ImageEngine> engine_;
};

}  // namespace

std::shared_ptr<MediaReader> MakeMediaReader() { return std::make_shared<ImageReader>(); }

}  // namespace placegraph::cli
