#include <algorithm>

#include "engine/image/image.hpp"
#include "engine/image/video/decoder.hpp"
#include "engine/image/video/frame_list.hpp"
#include "engine/image/video/picture.hpp"
#include "engine/image/video/rate_limit.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "placegraph/video.hpp"

namespace placegraph {
namespace {

using namespace video;

class Video : public VideoSource {
 public:
  Video(const std::filesystem::path& path, double rate)
      : demuxer_(path), decoder_(demuxer_), converter_(demuxer_), limit_(rate) {}

  std::optional<VideoFrame> Next() override {
    while (decoder_.Advance()) {
      converter_.TrackOrientation(decoder_.frame());
      if (!limit_.Accepts(decoder_.t())) continue;
      return VideoFrame{ToImage(converter_.Convert(decoder_.frame())), decoder_.index(),
                        decoder_.t()};
    }
    if (const auto fault = decoder_.FinalError()) throw Error(*fault);
    return std::nullopt;
  }

 private:
  Demuxer demuxer_;
  Decoder decoder_;
  FrameConverter converter_;
  RateLimit limit_;
};

}  // namespace

bool IsVideo(const std::filesystem::path& path) {
  return IsOneOf(SpellingKey(path.extension().string()),
                 ".3gp .asf .avi .dv .flv .gif .h264 .h265 .hevc .m2ts .m4v .mjpeg .mjpg .mkv .mov "
                 ".mp4 .mpeg .mpg .mts .mxf .ogv .ts .webm .wmv .y4m");
}

std::unique_ptr<VideoSource> OpenVideo(const std::filesystem::path& path, double rate) {
  return std::make_unique<Video>(path, rate);
}

FrameList video::ListFrames(const std::filesystem::path& path) {
  if (std::error_code ignored; std::filesystem::is_fifo(path, ignored)) {
    Fail(kBadInput, "{}: the frames of a pipe cannot be counted beforehand", path.string());
  }
  Demuxer demuxer(path);
  Decoder decoder(demuxer);
  FrameList list;
  while (decoder.Advance()) list.times.push_back(decoder.t());
  list.fault = decoder.FinalError();
  return list;
}

}  // namespace placegraph
