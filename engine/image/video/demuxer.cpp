#include "engine/image/video/demuxer.hpp"

#include <unistd.h>

extern "C" {
#include <libavutil/parseutils.h>
}

#include <algorithm>
#include <cerrno>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/image/video/container.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "placegraph/image.hpp"

namespace placegraph::video {
namespace {

// Each holds its own frames. Playlists and the like would open other files.
constexpr const char* kFormats =
    "apng,asf,avi,dv,flv,gif,gif_pipe,h263,h264,hevc,ivf,jpeg_pipe,live_flv,m4v,matroska,mjpeg,mov,"
    "mpeg,mpegts,mpegvideo,mpjpeg,mxf,nut,ogg,rm,yuv4mpegpipe";

Owned<AVFormatContext> OpenLocalFile(const std::filesystem::path& path) {
  if (access(path.c_str(), R_OK) != 0) FailWithErrno(path);
  av_log_set_level(AV_LOG_QUIET);
  AVDictionary* options = nullptr;
  av_dict_set(&options, "protocol_whitelist", "file", 0);
  av_dict_set(&options, "format_whitelist", kFormats, 0);
  AVFormatContext* format = nullptr;
  // Without the prefix, a name with a colon in it is taken for an address.
  avformat_open_input(&format, ("file:" + path.string()).c_str(), nullptr, &options);
  av_dict_free(&options);
  return Owned<AVFormatContext>(format);
}

std::span<AVStream*> Streams(const AVFormatContext& format) {
  return {format.streams, format.nb_streams};
}

// A cover is marked as one, or else is a stream of one picture, or a JPEG or PNG stream next to a
// real video.
AVStream* MainVideoStream(const AVFormatContext& format) {
  const auto rank = [](const AVStream* stream) {
    const AVCodecID codec = stream->codecpar->codec_id;
    return std::tuple(stream->nb_frames != 1,
                      codec != AV_CODEC_ID_MJPEG && codec != AV_CODEC_ID_PNG,
                      (stream->disposition & AV_DISPOSITION_DEFAULT) != 0);
  };
  AVStream* best = nullptr;
  for (AVStream* stream : Streams(format)) {
    if (stream->codecpar->codec_type != AVMEDIA_TYPE_VIDEO) continue;
    if ((stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0) continue;
    if (!best || rank(stream) > rank(best)) best = stream;
  }
  return best;
}

}  // namespace

Demuxer::Demuxer(std::filesystem::path path)
    : path_(std::move(path)), format_(OpenLocalFile(path_)) {
  if (!format_) FailNotVideo();
  ProbeStreams();
  stream_ = MainVideoStream(*format_);
  // In some formats a stream that starts late is unknown until its first packet.
  while (!stream_ && (format_->ctx_flags & AVFMTCTX_NOHEADER) != 0 && ReadPacket()) {
    stream_ = MainVideoStream(*format_);
    has_pending_packet_ = true;
  }
  if (!stream_) FailNotVideo();
  CheckFrameSize(stream_->codecpar->width, stream_->codecpar->height);
}

// Probing decodes a few frames, so it needs the limit on their size too.
void Demuxer::ProbeStreams() {
  if (const AVStream* stream = MainVideoStream(*format_)) {
    CheckFrameSize(stream->codecpar->width, stream->codecpar->height);
  }
  std::vector<AVDictionary*> options(format_->nb_streams);
  for (AVDictionary*& option : options) av_dict_set_int(&option, "max_pixels", kMaxImagePixels, 0);
  // If it fails over another stream, the video may still be good.
  avformat_find_stream_info(format_.get(), options.data());
  for (AVDictionary*& option : options) av_dict_free(&option);
}

bool Demuxer::ReadPacket() {
  for (int64_t failed_at = -1;;) {
    av_packet_unref(packet_.get());
    const int status = av_read_frame(format_.get(), packet_.get());
    if (status >= 0) return true;
    if (const int error = format_->pb->error; error == AVERROR(EIO) || error == AVERROR(EISDIR)) {
      errno = AVUNERROR(error);
      FailWithErrno(path_);
    }
    // Good packets may follow damaged ones.
    const int64_t position = avio_tell(format_->pb);
    if (status == AVERROR_EOF || position <= std::exchange(failed_at, position)) return false;
  }
}

const AVPacket* Demuxer::Next() {
  while (std::exchange(has_pending_packet_, false) || ReadPacket()) {
    UpdateEndTimes();
    // An empty packet repeats the last frame, but would tell the decoder that the stream is over.
    if (packet_->stream_index == stream_->index && packet_->size > 0) return packet_.get();
  }
  return nullptr;
}

void Demuxer::UpdateEndTimes() {
  const bool is_video = packet_->stream_index == stream_->index;
  if (is_video) ends_in_broken_packet_ = (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0;
  const int64_t stamp = packet_->pts != AV_NOPTS_VALUE ? packet_->pts : packet_->dts;
  if (stamp == AV_NOPTS_VALUE) return;
  const double tick = av_q2d(format_->streams[packet_->stream_index]->time_base);
  if (is_video) {
    video_end_ = std::max(video_end_, stamp * tick + packet_->duration * tick);
  } else {
    others_end_ = std::max(others_end_, stamp * tick);
  }
}

// Other formats state one length for all streams, or FFmpeg works it out from what is there.
std::optional<double> Demuxer::StatedVideoEnd() const {
  const std::string_view format = format_->iformat->name;
  const double tick = av_q2d(stream_->time_base);
  if (format == "avi") return stream_->nb_frames * tick;
  if (format.starts_with("mov") && stream_->duration > 0) {
    return std::max<int64_t>(stream_->start_time, 0) * tick + stream_->duration * tick;
  }
  const AVDictionaryEntry* tag = av_dict_get(stream_->metadata, "DURATION", nullptr, 0);
  int64_t microseconds = 0;
  if (tag && av_parse_time(&microseconds, tag->value, 1) == 0) return microseconds / 1e6;
  return std::nullopt;
}

// A stated length proves no loss: edit lists, a long last frame and stale tags all make it differ
// from the frames' times. It can only show that what was lost came after the video.
bool Demuxer::IsCutShort() const {
  if (ends_in_broken_packet_) return true;
  if (!LacksPackets(path_, format_->iformat->name)) return false;
  constexpr double kRounding = 0.005;
  const auto stated_end = StatedVideoEnd();
  return !stated_end || std::min(video_end_, others_end_) < *stated_end - kRounding;
}

void Demuxer::CheckFrameSize(double width, double height) const {
  if (width * height <= kMaxImagePixels) return;
  Fail(kBadInput, "{}: its frames are past the limit of {} megapixels", path_.string(),
       kMaxImagePixels / 1'000'000);
}

void Demuxer::FailNotVideo() const {
  Fail(kBadInput, "{}: not a video that can be decoded", path_.string());
}

}  // namespace placegraph::video
