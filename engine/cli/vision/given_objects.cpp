#include "engine/cli/vision/given_objects.hpp"

#include "engine/cli/common/terminal.hpp"
#include "engine/image/video/frame_list.hpp"
#include "graph/base/fail.hpp"
#include "placegraph/video.hpp"

namespace placegraph::cli {

GivenObjects::GivenObjects(const std::string& file, const ReadOptions& options)
    : given_{.source = file} {
  if (file.empty()) return;
  ReadObservations({file}, options, [&](Record& record) {
    given_.all.push_back({std::move(record.observation), record.file});
  });
}

std::vector<Frame> GivenObjects::ForImages(const std::vector<std::string>& images) const {
  std::vector<Frame> objects(images.size());
  if (given_.source.empty()) return objects;
  const matching::ImageObjects matched =
      matching::MatchImages(given_, {images.begin(), images.end()});
  for (size_t i = 0; i < images.size(); ++i) {
    if (const auto& own = matched[i]) {
      objects[i] = *own;
    } else {
      PrintNote(fmt::format("{}: no objects for {}", given_.source.string(), images[i]));
    }
  }
  return objects;
}

matching::FrameObjects GivenObjects::ForVideo(const std::string& video) const {
  if (given_.source.empty()) return {};
  video::FrameList frames;
  try {
    return matching::MatchVideo(given_, video, [&] {
      frames = video::ListFrames(video);
      return frames.times;
    });
  } catch (const Error&) {
    // Then the frames are too few, and the observations may well be right.
    if (frames.fault) throw Error(*frames.fault);
    throw;
  }
}

matching::FrameObjects GivenObjects::ForCamera() const {
  return given_.source.empty() ? matching::FrameObjects() : matching::MatchCamera(given_);
}

}  // namespace placegraph::cli
