#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

#include <memory>
#include <new>

// FFmpeg's headers, and owners for its objects.
namespace placegraph::video {

struct FreeFfmpeg {
  void operator()(AVFormatContext* format) const { avformat_close_input(&format); }
  void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
  void operator()(AVPacket* packet) const { av_packet_free(&packet); }
  void operator()(AVFrame* frame) const { av_frame_free(&frame); }
  void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
};

template <typename T>
using Owned = std::unique_ptr<T, FreeFfmpeg>;

template <typename T>
Owned<T> Own(T* allocated) {
  if (!allocated) throw std::bad_alloc();
  return Owned<T>(allocated);
}

}  // namespace placegraph::video
