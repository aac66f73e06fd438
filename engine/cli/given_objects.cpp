#include "engine/cli/given_objects.hpp"

#include "engine/cli/terminal.hpp"
#include "engine/vision/video.hpp"
#include "graph/fail.hpp"

namespace placegraph::cli {

GivenObjects::GivenObjects(const std::string& file, const ReadOptions& options)
    : given_{.source = file} {
  if (file.empty()) return;
  ReadObservations({file}, options, [&](Record& record) {
    given_.all.push_back({std::move(record.observation), record.file});
  });
}

std::vector<std::vector<Object>> GivenObjects::ForImages(
    const std::vector<std::string>& images) const {
  std::vector<std::vector<Object>> objects(images.size());
  if (given_.source.empty()) return objects;
  const vision::ImageObjects matched = vision::MatchImages(given_, {images.begin(), images.end()});
  for (size_t i = 0; i < images.size(); ++i) {
    if (const auto& own = matched[i]) {
      objects[i] = *own;
    } else {
      PrintNote(fmt::format("{}: no objects for {}", given_.source.string(), images[i]));
    }
  }
  return objects;
}

vision::FrameObjects GivenObjects::ForVideo(const std::string& video) const {
  if (given_.source.empty()) return {};
  vision::FrameList frames;
  try {
    return vision::MatchVideo(given_, video, [&] {
      frames = vision::ListFrames(video);
      return frames.times;
    });
  } catch (const Error&) {
    // Then the frames are too few, and the observations may well be right.
    if (frames.fault) throw Error(*frames.fault);
    throw;
  }
}

vision::FrameObjects GivenObjects::ForCamera() const {
  return given_.source.empty() ? vision::FrameObjects() : vision::MatchCamera(given_);
}

}  // namespace placegraph::cli
