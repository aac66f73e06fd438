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

using Turn = cv::Matx22d;

// A display matrix may also scale, which FFmpeg gives as the pixels' shape.
std::optional<Turn> FromDisplayMatrix(const uint8_t* data, size_t size) {
  std::array<int32_t, 9> matrix = {};
  if (!data || size < sizeof matrix) return std::nullopt;
  std::memcpy(matrix.data(), data, sizeof matrix);
  const double a = matrix[0], b = matrix[1], c = matrix[3], d = matrix[4];
  const double handedness = a * d - b * c;
  if (handedness == 0) return std::nullopt;
  const double cos = a / std::hypot(a, b), sin = b / std::hypot(a, b);
  return handedness > 0 ? Turn(cos, -sin, sin, cos) : Turn(cos, sin, sin, -cos);
}

std::optional<Turn> StreamDisplayMatrix(const AVStream& stream) {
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

Turn StreamTurn(const Demuxer& demuxer) {
  if (const auto turn = StreamDisplayMatrix(*demuxer.stream())) return *turn;
  if (!std::string_view(demuxer.format()->iformat->name).starts_with("matroska"))
    return Turn::eye();
  // Before 6.1, FFmpeg does not read Matroska's way of saying it.
  const Pose pose = ReadMatroskaPose(demuxer.path(), demuxer.stream()->index);
  const double angle = pose.roll * std::numbers::pi / 180;
  const Turn mirror(std::abs(pose.yaw) == 180 ? -1 : 1, 0, 0, 1);
  return Turn(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)) * mirror;
}

std::optional<Turn> FromExif(int orientation) {
  static const Turn kTurns[] = {{1, 0, 0, 1}, {-1, 0, 0, 1}, {-1, 0, 0, -1}, {1, 0, 0, -1},
                                {0, 1, 1, 0}, {0, -1, 1, 0}, {0, -1, -1, 0}, {0, 1, -1, 0}};
  if (orientation < 2 || orientation > 8) return std::nullopt;
  return kTurns[orientation - 1];
}

std::optional<Turn> OwnTurn(const AVFrame& frame) {
  // Only newer versions make a display matrix of a JPEG frame's EXIF.
  if (const AVDictionaryEntry* exif = av_dict_get(frame.metadata, "Orientation", nullptr, 0)) {
    return FromExif(static_cast<int>(std::strtol(exif->value, nullptr, 10)));
  }
  const AVFrameSideData* data = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
  if (!data) return std::nullopt;
  const auto turn = FromDisplayMatrix(data->data, data->size);
  // Before 5.0, FFmpeg takes the angle in H.264 and HEVC backwards, unless there is a mirror too.
  if (LIBAVCODEC_VERSION_MAJOR < 59 && turn && cv::determinant(*turn) > 0) return turn->t();
  return turn;
}

bool IsKey(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_KEY
  return (frame.flags & AV_FRAME_FLAG_KEY) != 0;
#else
  return frame.key_frame != 0;
#endif
}

cv::Mat TurnedSquarely(cv::Mat image, Turn turn) {
  if (std::abs(turn(0, 1)) > std::abs(turn(0, 0))) {
    image = cv::Mat(image.t());
    turn = turn * Turn(0, 1, 1, 0);
  }
  const bool flips_x = turn(0, 0) < 0, flips_y = turn(1, 1) < 0;
  if (flips_x || flips_y) cv::flip(image, image, flips_x && flips_y ? -1 : flips_x ? 1 : 0);
  return image;
}

// The size that holds every corner.
cv::Size2d TurnedSize(cv::Size2d size, const Turn& turn) {
  return {std::abs(turn(0, 0)) * size.width + std::abs(turn(0, 1)) * size.height,
          std::abs(turn(1, 0)) * size.width + std::abs(turn(1, 1)) * size.height};
}

cv::Mat Turned(const cv::Mat& image, const Turn& turn) {
  if (std::abs(turn(0, 0) * turn(0, 1)) < 0.01) return TurnedSquarely(image, turn);
  const cv::Size size = TurnedSize(image.size(), turn);
  const auto centre = [](cv::Size of) { return cv::Vec2d(of.width - 1, of.height - 1) / 2; };
  const cv::Vec2d shift = centre(size) - turn * centre(image.size());
  cv::Mat turned;
  cv::warpAffine(image, turned,
                 cv::Matx23d(turn(0, 0), turn(0, 1), shift[0], turn(1, 0), turn(1, 1), shift[1]),
                 size);
  return turned;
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

PictureMaker::PictureMaker(const Demuxer& demuxer)
    : demuxer_(demuxer), stream_turn_(StreamTurn(demuxer)) {}

void PictureMaker::Follow(const AVFrame& frame) {
  if (IsKey(frame)) frame_turn_.reset();
  // Newer versions copy the stream's matrix to each frame that has none.
  if (const auto turn = OwnTurn(frame); turn && *turn != stream_turn_) frame_turn_ = turn;
}

cv::Mat PictureMaker::AsShown(AVFrame& frame) {
  const AVRational shape =
      av_guess_sample_aspect_ratio(demuxer_.format(), demuxer_.stream(), &frame);
  const double wideness = shape.num > 0 ? av_q2d(shape) : 1;
  // A side is only ever stretched, so that no detail is lost.
  const cv::Size2d square(frame.width * std::max(wideness, 1.0),
                          frame.height / std::min(wideness, 1.0));
  const Turn turn = frame_turn_.value_or(stream_turn_);
  const cv::Size2d shown = TurnedSize(square, turn);
  demuxer_.CheckFrameSize(shown.width, shown.height);
  return Turned(ToBgr(frame, square), turn);
}

cv::Mat PictureMaker::ToBgr(const AVFrame& frame, cv::Size size) {
  const std::array<int, 7> settings = {frame.width,      frame.height,      frame.format,
                                       frame.colorspace, frame.color_range, size.width,
                                       size.height};
  if (settings != scaler_settings_) {
    scaler_.reset(sws_getContext(frame.width, frame.height,
                                 static_cast<AVPixelFormat>(frame.format), size.width, size.height,
                                 AV_PIX_FMT_BGR24, SWS_BICUBIC, nullptr, nullptr, nullptr));
    if (!scaler_) demuxer_.FailAsNoVideo();
    SetColours(*scaler_, frame);
    scaler_settings_ = settings;
  }
  // The scaler writes whole blocks of pixels, past the end of a row.
  const cv::Mat padded(size.height + 1, FFALIGN(size.width, 64), CV_8UC3);
  uint8_t* const planes[4] = {padded.data};
  const int strides[4] = {static_cast<int>(padded.step)};
  if (sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, planes, strides) <= 0) {
    demuxer_.FailAsNoVideo();
  }
  return padded(cv::Rect({}, size));
}

}  // namespace placegraph::video
