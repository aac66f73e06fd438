#include "engine/image/video/picture.hpp"

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <string_view>

#include "engine/image/video/container.hpp"

namespace placegraph::video {
namespace {

using Orientation = cv::Matx22d;

// A display matrix may also scale, which FFmpeg gives as the pixels' shape.
std::optional<Orientation> FromDisplayMatrix(const uint8_t* data, size_t size) {
  std::array<int32_t, 9> matrix = {};
  if (!data || size < sizeof matrix) return std::nullopt;
  std::memcpy(matrix.data(), data, sizeof matrix);
  const double a = matrix[0], b = matrix[1], c = matrix[3], d = matrix[4];
  const double handedness = a * d - b * c;
  if (handedness == 0) return std::nullopt;
  const double cos = a / std::hypot(a, b), sin = b / std::hypot(a, b);
  return handedness > 0 ? Orientation(cos, -sin, sin, cos) : Orientation(cos, sin, sin, -cos);
}

std::optional<Orientation> StreamDisplayMatrix(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
  const AVPacketSideData* data =
      av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data,
                              AV_PKT_DATA_DISPLAYMATRIX);
  if (data) return FromDisplayMatrix(data->data, data->size);
#else
  for (int i = 0; i < stream.nb_side_data; ++i) {
    const AVPacketSideData& data = stream.side_data[i];
    if (data.type == AV_PKT_DATA_DISPLAYMATRIX) return FromDisplayMatrix(data.data, data.size);
  }
#endif
  return std::nullopt;
}

Orientation StreamOrientation(const Demuxer& demuxer) {
  if (const auto orientation = StreamDisplayMatrix(*demuxer.stream())) return *orientation;
  if (!std::string_view(demuxer.format()->iformat->name).starts_with("matroska"))
    return Orientation::eye();
  // Before 6.1, FFmpeg does not read Matroska's way of saying it.
  const Pose pose = ReadMatroskaPose(demuxer.path(), demuxer.stream()->index);
  const double angle = pose.roll * std::numbers::pi / 180;
  const Orientation mirror(std::abs(pose.yaw) == 180 ? -1 : 1, 0, 0, 1);
  return Orientation(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)) * mirror;
}

std::optional<Orientation> FromExif(int exif) {
  static const Orientation kOrientations[] = {{1, 0, 0, 1},   {-1, 0, 0, 1}, {-1, 0, 0, -1},
                                              {1, 0, 0, -1},  {0, 1, 1, 0},  {0, -1, 1, 0},
                                              {0, -1, -1, 0}, {0, 1, -1, 0}};
  if (exif < 2 || exif > 8) return std::nullopt;
  return kOrientations[exif - 1];
}

std::optional<Orientation> FrameOrientation(const AVFrame& frame) {
  // Only newer versions make a display matrix of a JPEG frame's EXIF.
  if (const AVDictionaryEntry* exif = av_dict_get(frame.metadata, "Orientation", nullptr, 0)) {
    return FromExif(static_cast<int>(std::strtol(exif->value, nullptr, 10)));
  }
  const AVFrameSideData* data = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
  if (!data) return std::nullopt;
  const auto orientation = FromDisplayMatrix(data->data, data->size);
  // Before 5.0, FFmpeg takes the angle in H.264 and HEVC backwards, unless there is a mirror too.
  if (LIBAVCODEC_VERSION_MAJOR < 59 && orientation && cv::determinant(*orientation) > 0)
    return orientation->t();
  return orientation;
}

bool IsKey(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_KEY
  return (frame.flags & AV_FRAME_FLAG_KEY) != 0;
#else
  return frame.key_frame != 0;
#endif
}

cv::Mat ReorientedByRightAngles(cv::Mat image, Orientation orientation) {
  if (std::abs(orientation(0, 1)) > std::abs(orientation(0, 0))) {
    image = cv::Mat(image.t());
    orientation = orientation * Orientation(0, 1, 1, 0);
  }
  const bool flips_x = orientation(0, 0) < 0, flips_y = orientation(1, 1) < 0;
  if (flips_x || flips_y) cv::flip(image, image, flips_x && flips_y ? -1 : flips_x ? 1 : 0);
  return image;
}

// The size that holds every corner.
cv::Size2d ReorientedSize(cv::Size2d size, const Orientation& orientation) {
  return {std::abs(orientation(0, 0)) * size.width + std::abs(orientation(0, 1)) * size.height,
          std::abs(orientation(1, 0)) * size.width + std::abs(orientation(1, 1)) * size.height};
}

cv::Mat Reoriented(const cv::Mat& image, const Orientation& orientation) {
  if (std::abs(orientation(0, 0) * orientation(0, 1)) < 0.01)
    return ReorientedByRightAngles(image, orientation);
  const cv::Size size = ReorientedSize(image.size(), orientation);
  const auto centre = [](cv::Size of) { return cv::Vec2d(of.width - 1, of.height - 1) / 2; };
  const cv::Vec2d shift = centre(size) - orientation * centre(image.size());
  cv::Mat warped;
  cv::warpAffine(image, warped,
                 cv::Matx23d(orientation(0, 0), orientation(0, 1), shift[0], orientation(1, 0),
                             orientation(1, 1), shift[1]),
                 size);
  return warped;
}

void SetColours(SwsContext& scaler, const AVFrame& frame) {
  int *from = nullptr, *to = nullptr;
  int is_full_range = 0, gives_full_range = 0, brightness = 0, contrast = 0, saturation = 0;
  // These hold the range that the pixel format implies.
  if (sws_getColorspaceDetails(&scaler, &from, &is_full_range, &to, &gives_full_range, &brightness,
                               &contrast, &saturation) < 0) {
    return;
  }
  if (frame.color_range == AVCOL_RANGE_JPEG) is_full_range = 1;
  sws_setColorspaceDetails(&scaler, sws_getCoefficients(frame.colorspace), is_full_range, to,
                           gives_full_range, brightness, contrast, saturation);
}

}  // namespace

FrameConverter::FrameConverter(const Demuxer& demuxer)
    : demuxer_(demuxer), stream_orientation_(StreamOrientation(demuxer)) {}

void FrameConverter::TrackOrientation(const AVFrame& frame) {
  if (IsKey(frame)) frame_orientation_.reset();
  // Newer versions copy the stream's matrix to each frame that has none.
  if (const auto orientation = FrameOrientation(frame);
      orientation && *orientation != stream_orientation_)
    frame_orientation_ = orientation;
}

cv::Mat FrameConverter::Convert(AVFrame& frame) {
  const AVRational shape =
      av_guess_sample_aspect_ratio(demuxer_.format(), demuxer_.stream(), &frame);
  const double pixel_aspect = shape.num > 0 ? av_q2d(shape) : 1;
  // A side is only ever stretched, so that no detail is lost.
  const cv::Size2d square(frame.width * std::max(pixel_aspect, 1.0),
                          frame.height / std::min(pixel_aspect, 1.0));
  const Orientation orientation = frame_orientation_.value_or(stream_orientation_);
  const cv::Size2d shown = ReorientedSize(square, orientation);
  demuxer_.CheckFrameSize(shown.width, shown.height);
  return Reoriented(ToBgr(frame, square), orientation);
}

cv::Mat FrameConverter::ToBgr(const AVFrame& frame, cv::Size size) {
  const std::array<int, 7> settings = {frame.width,      frame.height,      frame.format,
                                       frame.colorspace, frame.color_range, size.width,
                                       size.height};
  if (settings != scaler_settings_) {
    scaler_.reset(sws_getContext(frame.width, frame.height,
                                 static_cast<AVPixelFormat>(frame.format), size.width, size.height,
                                 AV_PIX_FMT_BGR24, SWS_BICUBIC, nullptr, nullptr, nullptr));
    if (!scaler_) demuxer_.FailNotVideo();
    SetColours(*scaler_, frame);
    scaler_settings_ = settings;
  }
  // The scaler writes whole blocks of pixels, past the end of a row.
  const cv::Mat padded(size.height + 1, FFALIGN(size.width, 64), CV_8UC3);
  uint8_t* const planes[4] = {padded.data};
  const int strides[4] = {static_cast<int>(padded.step)};
  if (sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, planes, strides) <= 0) {
    demuxer_.FailNotVideo();
  }
  return padded(cv::Rect({}, size));
}

}  // namespace placegraph::video
