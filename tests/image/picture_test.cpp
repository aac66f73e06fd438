#include <algorithm>
#include <array>
#include <bit>

#include "graph/base/fail.hpp"
#include "tests/image/clips.hpp"

namespace placegraph::video {
namespace {

using namespace std::string_literals;

char Colour(const cv::Mat& image, double x, double y) {
  const auto& pixel = image.at<cv::Vec3b>(y * image.rows, x * image.cols);
  return "KBGCRMYW"[(pixel[0] > 127) + 2 * (pixel[1] > 127) + 4 * (pixel[2] > 127)];
}

// The size, and the colours of the corners in the order of reading.
std::string Look(const VideoFrame& frame) {
  const cv::Mat& image = ToMat(frame.image);
  return fmt::format("{}x{} {}{}{}{}", image.cols, image.rows, Colour(image, 0.1, 0.1),
                     Colour(image, 0.99, 0.1), Colour(image, 0.1, 0.9), Colour(image, 0.99, 0.9));
}

void CheckEveryFrame(const std::filesystem::path& path, const std::string& look) {
  const std::vector<VideoFrame> frames = Frames(path);
  REQUIRE(frames.size() == 6);
  for (const VideoFrame& frame : frames) CHECK(Look(frame) == look);
}

std::string BigEndian(uint32_t number) {
  return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

// The matrix {a, b, c, d} shows the point (x, y) at (ax + cy, bx + dy).
using Matrix = std::array<double, 4>;

std::filesystem::path WithMatrix(const std::filesystem::path& mp4, const Matrix& matrix) {
  std::string bytes = ReadFile(mp4);
  const size_t start = bytes.find("tkhd") + 44;
  for (size_t i = 0; const size_t offset : {0, 4, 12, 16}) {
    bytes.replace(start + offset, 4, BigEndian(static_cast<int32_t>(matrix[i++] * 65536)));
  }
  WriteFile(mp4, bytes);
  return mp4;
}

struct Orientation {
  char exif;
  Matrix matrix;
  bool mirrored;  // First,
  int degrees;    // and then turned anticlockwise.
  std::string look;
};

const Orientation kOrientations[] = {
    {1, {1, 0, 0, 1}, false, 0, "96x48 RGBW"},     {2, {-1, 0, 0, 1}, true, 0, "96x48 GRWB"},
    {3, {-1, 0, 0, -1}, false, 180, "96x48 WBGR"}, {4, {1, 0, 0, -1}, true, 180, "96x48 BWRG"},
    {5, {0, 1, 1, 0}, true, 90, "48x96 RBGW"},     {6, {0, 1, -1, 0}, false, -90, "48x96 BRWG"},
    {7, {0, -1, -1, 0}, true, -90, "48x96 WGBR"},  {8, {0, -1, 1, 0}, false, 90, "48x96 GWRB"},
};

TEST_CASE("an MP4 or MOV file is turned and mirrored as its matrix says") {
  const Clips clips;
  for (const auto& path : {clips.Corners("a.mp4", "-pix_fmt yuv420p"), clips.Corners("a.mov")}) {
    for (const Orientation& way : kOrientations) {
      CheckEveryFrame(WithMatrix(path, way.matrix), way.look);
    }
  }
}

TEST_CASE("a matrix that also scales, or turns by any angle, is obeyed, and an empty one is not") {
  const Clips clips;
  const auto path = clips.Corners("a.mp4");
  CheckEveryFrame(WithMatrix(path, {0, 2, -2, 0}), "48x96 BRWG");
  CheckEveryFrame(WithMatrix(path, {0, 0, 0, 0}), "96x48 RGBW");
  // By 37 degrees clockwise. The middle of the red part moves from (-24, -12) to (-12, -24).
  const cv::Mat image = ToMat(Frames(WithMatrix(path, {0.8, 0.6, -0.6, 0.8}))[0].image).clone();
  CHECK(image.size() == cv::Size(106, 96));
  CHECK(Colour(image, (53 - 12) / 106.0, (48 - 24) / 96.0) == 'R');
  CHECK(Colour(image, (53 + 26) / 106.0, (48 + 5) / 96.0) == 'G');
}

std::string Ebml(const std::string& id, const std::string& content) {
  return id + BigEndian(0x10000000 | content.size()) + content;
}

TEST_CASE("a Matroska file is turned and mirrored as its projection says") {
  const Clips clips;
  const std::string jpeg = ReadFile(clips.Make("a.jpg", "-i corners.png"));
  const auto angle = [](float degrees) { return BigEndian(std::bit_cast<uint32_t>(degrees)); };
  for (const Orientation& way : kOrientations) {
    const std::string pose =
        Ebml("\x76\x73", angle(way.mirrored ? 180 : 0)) + Ebml("\x76\x75", angle(way.degrees));
    const std::string video = Ebml("\xb0", "\x60") + Ebml("\xba", "\x30") + Ebml("\x76\x70", pose);
    const std::string track =
        Ebml("\xd7", "\1") + Ebml("\x83", "\1") + Ebml("\x86", "V_MJPEG") + Ebml("\xe0", video);
    const std::string cluster = Ebml("\xe7", "\0"s) + Ebml("\xa3", "\x81\0\0\x80"s + jpeg);
    const std::string segment =
        Ebml("\x16\x54\xae\x6b", Ebml("\xae", track)) + Ebml("\x1f\x43\xb6\x75", cluster);
    const auto path = clips.Write("a.mkv", Ebml("\x1a\x45\xdf\xa3", Ebml("\x42\x82", "matroska")) +
                                               Ebml("\x18\x53\x80\x67", segment));
    CHECK(Look(Frames(path).at(0)) == way.look);
  }
}

TEST_CASE("an orientation in an H.264 stream lasts until the next key frame, skipped or not") {
  const Clips clips;
  const std::string plain = ReadFile(clips.Corners("a.h264", "-pix_fmt yuv420p -bf 0"));
  for (const Orientation& way : kOrientations) {
    // Cancel, two flips, the angle, a repetition period of 1, an extension flag, and padding.
    const uint32_t turn = static_cast<uint16_t>(way.degrees * 65536 / 360);
    const uint32_t bits = uint32_t{way.mirrored} << 30 | turn << 13 | 0b010'0'1 << 8;
    const std::string message = "\0\0\1\6\x2f\3"s + BigEndian(bits).substr(0, 3) + "\x80";
    std::string turned = plain;
    turned.insert(turned.find("\0\0\1\x65"s), message);
    const std::vector<VideoFrame> frames = Frames(clips.Write("a.mpg", turned + plain), 5);
    REQUIRE(frames.size() == 6);
    for (const VideoFrame& frame : frames) {
      CHECK(Look(frame) == (frame.index < 6 ? way.look : "96x48 RGBW"));
    }
  }
}

TEST_CASE("each frame of a stream of JPEGs is turned by its own EXIF orientation") {
  const Clips clips;
  const std::string jpeg = ReadFile(clips.Make("a.jpg", "-i corners.png"));
  std::string stream;
  for (const Orientation& way : kOrientations) {
    const std::string exif = "\xff\xe1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01"s +
                             "\x01\x12\0\x03\0\0\0\x01\0"s + way.exif + "\0\0\0\0\0\0"s;
    stream += std::string(jpeg).insert(2, exif);
  }
  const std::vector<VideoFrame> frames = Frames(clips.Write("a.mjpeg", stream + jpeg));
  REQUIRE(frames.size() == 9);
  for (const VideoFrame& frame : frames) CHECK(Look(frame) == kOrientations[frame.index % 8].look);
}

TEST_CASE("pixels are made square before the turn") {
  const Clips clips;
  CheckEveryFrame(clips.Corners("a.mkv", "-vf setsar=3/2"), "144x48 RGBW");
  CheckEveryFrame(clips.Corners("a.ts", "-vf setsar=1/2 -c:v libx264"), "96x96 RGBW");
  CheckEveryFrame(WithMatrix(clips.Corners("a.mp4", "-vf setsar=2"), {0, 1, -1, 0}), "48x192 BRWG");
}

TEST_CASE("every column of a frame of any width is converted") {
  const Clips clips;
  for (const int width : {58, 64, 70}) {
    CheckEveryFrame(clips.Corners("a.mp4", fmt::format("-s {}x30 -pix_fmt yuv420p", width)),
                    fmt::format("{}x30 RGBW", width));
  }
}

TEST_CASE("a frame keeps its own size and pixels when later ones differ") {
  const Clips clips;
  const std::string joined = ReadFile(clips.Corners("a.ts", "-c:v libx264")) +
                             ReadFile(clips.Corners("b.ts", "-c:v libx264 -vf hflip,scale=64:32"));
  const std::vector<VideoFrame> frames = Frames(clips.Write("joined.ts", joined));
  REQUIRE(frames.size() == 12);
  for (const VideoFrame& frame : frames) {
    CHECK(Look(frame) == (frame.index < 6 ? "96x48 RGBW" : "64x32 GRWB"));
    CHECK(frame.t == doctest::Approx(frame.index * 0.1));
  }
}

TEST_CASE("colours follow the stream's range and matrix") {
  const Clips clips;
  // Y, Cb, Cr = 100, 90, 170, by the equations of BT.601 and BT.709.
  clips.Write("a.yuv", std::string(1024, 100) + std::string(256, 90) + std::string(256, '\xaa'));
  const std::pair<const char*, cv::Vec3d> cases[] = {
      {"", {21, 79, 165}},
      {"-color_range tv -colorspace bt709", {18, 84, 173}},
      {"-color_range pc -colorspace smpte170m", {33, 83, 159}},
      {"-color_range pc -colorspace bt709", {29, 87, 166}}};
  for (const auto& [tags, bgr] : cases) {
    for (const char* codec : {"libx264 -qp 0", "ffv1"}) {
      const auto path =
          clips.Make("a.mkv", fmt::format("-s 32x32 {0} -i a.yuv {0} -c:v {1}", tags, codec));
      const cv::Vec3d got = ToMat(Frames(path).at(0).image).at<cv::Vec3b>(9, 9);
      CAPTURE(got);
      CHECK(cv::norm(got - bgr, cv::NORM_INF) <= 3);
    }
  }
}

TEST_CASE("a cover is not taken for the video") {
  const Clips clips;
  clips.Make("cover.png", "-f lavfi -i color=s=200x200 -frames:v 1");
  clips.Corners("film.mp4");
  const std::string both = "-i cover.png -i film.mp4 -map 0 -map 1 -c copy ";
  CheckEveryFrame(clips.Make("a.mp4", both + "-disposition:0 attached_pic"), "96x48 RGBW");
  CheckEveryFrame(clips.Make("a.mov", both), "96x48 RGBW");
  CheckEveryFrame(clips.Make("a.mkv", both), "96x48 RGBW");
  const auto song = clips.Make(
      "song.mp4", Sound(1) + "-i cover.png -map 0 -map 1 -c:v copy -disposition:v attached_pic");
  CheckFails(kBadInput, "song.mp4: not a video", [&] { Frames(song); });
}

TEST_CASE("frames past the pixel limit are refused, as stored or as shown") {
  const Clips clips;
  std::string gif = ReadFile(clips.Corners("a.gif"));
  const auto huge = clips.Write("huge.gif", gif.replace(6, 4, "\x20\x4e\x20\x4e"));
  CheckFails(kBadInput, "huge.gif: its frames are past the limit", [&] { Frames(huge); });
  const auto wide = clips.Corners("wide.mp4", "-s 1024x1024 -vf setsar=200/1:max=200");
  CheckFails(kBadInput, "wide.mp4: its frames are past the limit", [&] { Frames(wide); });
}

}  // namespace
}  // namespace placegraph::video
