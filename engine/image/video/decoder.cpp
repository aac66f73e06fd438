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
  if (!codec) demuxer.FailNotVideo();
  codec_ = Own(avcodec_alloc_context3(codec));
  if (avcodec_parameters_to_context(codec_.get(), stream.codecpar) < 0) demuxer.FailNotVideo();
  codec_->pkt_timebase = stream.time_base;
  codec_->max_pixels = kMaxImagePixels;
  codec_->thread_count = std::min(cv::getNumThreads(), 16);  // FFmpeg advises no more.
  if (avcodec_open2(codec_.get(), codec, nullptr) < 0) demuxer.FailNotVideo();
}

bool Decoder::Advance() {
  // Each of the decoder's threads may still hold a bad packet, but an error may also be permanent.
  constexpr int kMaxErrorsInDraining = 64;
  for (int errors = 0; errors < kMaxErrorsInDraining;) {
    const int status = avcodec_receive_frame(codec_.get(), frame_.get());
    if (status >= 0) {
      if (frame_->pts == last_packet_pts_)
        last_packet_had_errors_ = frame_->decode_error_flags != 0;
      UpdateTime();
      ++frames_;
      return true;
    }
    if (status == AVERROR_EOF) break;
    if (status != AVERROR(EAGAIN)) CountRejectedPacket();
    if (is_draining_) {
      ++errors;
    } else if (status == AVERROR(EAGAIN) || ++errors == kMaxErrorsInDraining) {
      errors = 0;
      Feed();
    }
  }
  if (frames_ == 0) demuxer_.FailNotVideo();
  return false;
}

void Decoder::Feed() {
  const AVPacket* packet = demuxer_.Next();
  is_draining_ = packet == nullptr;
  if (packet) last_packet_pts_ = packet->pts;
  if (avcodec_send_packet(codec_.get(), packet) < 0) CountRejectedPacket();
}

void Decoder::CountRejectedPacket() {
  demuxer_.CheckFrameSize(codec_->width, codec_->height);
  // A recording of a stream starts anywhere, and what precedes its first key frame is never shown.
  if (frames_ > 0) ++rejected_packets_;
}

void Decoder::UpdateTime() {
  const auto after_usual_interval = [&] {
    if (frames_ == 0) return 0.0;
    constexpr double kDefaultRate = 25;
    const AVRational rate = av_guess_frame_rate(demuxer_.format(), demuxer_.stream(), frame_.get());
    return t_ + 1 / (rate.num > 0 && rate.den > 0 ? av_q2d(rate) : kDefaultRate);
  };
  if (frame_->best_effort_timestamp == AV_NOPTS_VALUE) {
    t_ = after_usual_interval();
    return;
  }
  const double stamp = frame_->best_effort_timestamp * av_q2d(demuxer_.stream()->time_base);
  // The clock starts again where two recordings were joined.
  if (!last_stamp_ || stamp < *last_stamp_) start_stamp_ = stamp - after_usual_interval();
  last_stamp_ = stamp;
  t_ = std::max(t_, stamp - start_stamp_);
}

std::optional<Error> Decoder::FinalError() const {
  const std::string path = demuxer_.path().string();
  // An MPEG stream need not state a frame's size, so only the decoder sees that half is
  // missing.
  const bool is_mpeg = std::string_view(demuxer_.format()->iformat->name).starts_with("mpeg");
  if (demuxer_.IsCutShort() || (is_mpeg && last_packet_had_errors_)) {
    return Error(kBadInput, fmt::format("{}: the video is cut short, at {:.1f} s", path, t_));
  }
  if (rejected_packets_ == 0) return std::nullopt;
  return Error(kBadInput, fmt::format("{}: the video is damaged; {} could not be decoded", path,
                                      Plural(rejected_packets_, "frame")));
}

}  // namespace placegraph::video
