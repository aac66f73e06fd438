#include "engine/image/video/decoder.hpp"

#include <algorithm>
#include <opencv2/core/utility.hpp>
#include <string_view>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "placegraph/image.hpp"

namespace placegraph::video {

Decoder::Decoder(Demuxer& demuxer) : demuxer_(demuxer) {
  const AVStream& stream = *demuxer.stream();
  const AVCodec* codec = avcodec_find_decoder(stream.codecpar->codec_id);
  if (!codec) demuxer.FailAsNoVideo();
  codec_ = Own(avcodec_alloc_context3(codec));
  if (avcodec_parameters_to_context(codec_.get(), stream.codecpar) < 0) demuxer.FailAsNoVideo();
  codec_->pkt_timebase = stream.time_base;
  codec_->max_pixels = kMaxImagePixels;
  codec_->thread_count = std::min(cv::getNumThreads(), 16);  // FFmpeg advises no more.
  if (avcodec_open2(codec_.get(), codec, nullptr) < 0) demuxer.FailAsNoVideo();
}

bool Decoder::Advance() {
  // Each of the decoder's threads may still hold a bad packet, but an error may also be for good.
  constexpr int kMostErrorsInDraining = 64;
  for (int errors = 0; errors < kMostErrorsInDraining;) {
    const int status = avcodec_receive_frame(codec_.get(), frame_.get());
    if (status >= 0) {
      if (frame_->pts == last_packet_pts_)
        last_packet_was_patched_ = frame_->decode_error_flags != 0;
      KeepTime();
      ++frames_;
      return true;
    }
    if (status == AVERROR_EOF) break;
    if (status != AVERROR(EAGAIN)) NoteRefusal();
    if (is_draining_) {
      ++errors;
    } else if (status == AVERROR(EAGAIN) || ++errors == kMostErrorsInDraining) {
      errors = 0;
      Feed();
    }
  }
  if (frames_ == 0) demuxer_.FailAsNoVideo();
  return false;
}

void Decoder::Feed() {
  const AVPacket* packet = demuxer_.Next();
  is_draining_ = packet == nullptr;
  if (packet) last_packet_pts_ = packet->pts;
  if (avcodec_send_packet(codec_.get(), packet) < 0) NoteRefusal();
}

void Decoder::NoteRefusal() {
  demuxer_.CheckFrameSize(codec_->width, codec_->height);
  // A recording of a stream starts anywhere, and what precedes its first key frame is never shown.
  if (frames_ > 0) ++refused_packets_;
}

void Decoder::KeepTime() {
  const auto after_usual_interval = [&] {
    if (frames_ == 0) return 0.0;
    constexpr double kRateIfUnknown = 25;
    const AVRational rate = av_guess_frame_rate(demuxer_.format(), demuxer_.stream(), frame_.get());
    return t_ + 1 / (rate.num > 0 && rate.den > 0 ? av_q2d(rate) : kRateIfUnknown);
  };
  if (frame_->best_effort_timestamp == AV_NOPTS_VALUE) {
    t_ = after_usual_interval();
    return;
  }
  const double stamp = frame_->best_effort_timestamp * av_q2d(demuxer_.stream()->time_base);
  // The clock starts again where two recordings were joined.
  if (!last_stamp_ || stamp < *last_stamp_) stamp_of_start_ = stamp - after_usual_interval();
  last_stamp_ = stamp;
  t_ = std::max(t_, stamp - stamp_of_start_);
}

std::optional<Error> Decoder::Fault() const {
  const std::string path = demuxer_.path().string();
  // An MPEG stream need not state a frame's size, so only the decoder sees that half is
  // missing.
  const bool is_mpeg = std::string_view(demuxer_.format()->iformat->name).starts_with("mpeg");
  if (demuxer_.IsCutShort() || (is_mpeg && last_packet_was_patched_)) {
    return Error(kBadInput, fmt::format("{}: the video is cut short, at {:.1f} s", path, t_));
  }
  if (refused_packets_ == 0) return std::nullopt;
  return Error(kBadInput, fmt::format("{}: the video is damaged; {} could not be decoded", path,
                                      Plural(refused_packets_, "frame")));
}

}  // namespace placegraph::video
