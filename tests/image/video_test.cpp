#include "placegraph/video.hpp"

#include "engine/image/video/frame_list.hpp"
#include "graph/base/fail.hpp"
#include "tests/image/clips.hpp"

namespace placegraph::video {
namespace {

namespace fs = std::filesystem;

void CheckTimes(const fs::path& path, const std::vector<double>& times) {
  CAPTURE(path);
  const std::vector<VideoFrame> frames = Frames(path);
  REQUIRE(frames.size() == times.size());
  const FrameList list = ListFrames(path);
  REQUIRE(list.times.size() == times.size());
  CHECK(!list.fault);
  for (size_t i = 0; i < times.size(); ++i) {
    CHECK(frames[i].index == i);
    CHECK(std::abs(frames[i].t - times[i]) < 0.002);
    CHECK(list.times[i] == frames[i].t);
  }
}

std::vector<double> At25PerSecond(size_t count) {
  std::vector<double> times(count);
  for (size_t i = 0; i < count; ++i) times[i] = i * 0.04;
  return times;
}

struct Kind {
  std::string name;
  std::string options;
};

// Those that can hold sound. FFmpeg 4.3 writes uneven times beside Vorbis in Matroska.
const Kind kContainers[] = {
    {"a.mp4", "-movflags faststart"},
    {"fragments.mp4", "-g 10 -movflags frag_keyframe+delay_moov"},
    {"a.mov", "-movflags faststart"},
    {"a.mkv", "-c:a pcm_u8"},
    {"live.mkv", "-live 1 -c:a pcm_u8"},
    {"a.webm", "-c:v libvpx"},
    {"a.avi", "-c:a pcm_u8"},
    {"h264.avi", "-c:v libx264 -c:a pcm_u8"},
    {"a.flv", "-c:v libx264"},
    {"a.wmv", ""},
    {"a.ogv", "-c:v libtheora"},
    {"a.ts", "-c:v libx264"},
    {"a.mts", "-c:v libx264"},
    {"a.mpg", ""},
};

// The same, and those that cannot.
std::vector<fs::path> EveryKind(const Clips& clips) {
  std::vector<fs::path> paths;
  for (const auto& [name, options] : kContainers) {
    paths.push_back(clips.Make(name, kPictures + options));
  }
  paths.push_back(clips.Make("a.gif", kPictures));
  paths.push_back(clips.Make("a.mjpeg", kPictures));
  return paths;
}

TEST_CASE("every kind of video is whole, with or without bytes after its end, and not when cut") {
  const Clips clips;
  for (const fs::path& path : EveryKind(clips)) {
    CAPTURE(path);
    CheckTimes(path, At25PerSecond(50));
    const std::string bytes = ReadFile(path);
    CheckTimes(clips.Write("padded" + path.extension().string(), bytes + std::string(300, 0)),
               At25PerSecond(50));
    for (const double share : {0.7, 0.8}) {
      const auto cut = clips.Write("cut" + path.extension().string(),
                                   bytes.substr(0, size_t(bytes.size() * share) | 1));
      const auto video = OpenVideo(cut);
      size_t frames = 0;
      CheckFails(kBadInput, cut.string() + ": the video is cut short", [&] {
        while (video->Next()) ++frames;
      });
      CHECK((frames > 0 && frames < 50));
      CHECK(ListFrames(cut).fault);
    }
  }
}

TEST_CASE("sound that starts long before the pictures, or ends long after, changes nothing") {
  const Clips clips;
  const std::string longer = kPictures + Sound(6) + "-vsync passthrough ";
  const std::string late = "-itsoffset 12 " + kPictures + Sound(14) + "-vsync passthrough ";
  for (const auto& [name, options] : kContainers) {
    CheckTimes(clips.Make(name, longer + options), At25PerSecond(50));
    if (name.ends_with(".avi")) continue;  // Its first frame is always at 0.
    CheckTimes(clips.Make(name, late + options), At25PerSecond(50));
  }
}

TEST_CASE("a variable rate gives each frame its own time") {
  const Clips clips;
  const std::string some = "-vf \"select='lt(n,3)+eq(n,10)+eq(n,49)'\" -vsync passthrough";
  for (const char* name : {"a.mp4", "a.mkv", "a.webm", "a.flv", "a.avi", "a.wmv", "a.gif"}) {
    CheckTimes(clips.Make(name, kPictures + some), {0, 0.04, 0.08, 0.4, 1.96});
  }
}

TEST_CASE("frames that an edit list hides are neither shown nor missed") {
  const Clips clips;
  const std::vector<VideoFrame> all = Frames(clips.Make("whole.mp4", kPictures));
  const auto trimmed = clips.Make("trimmed.mp4", "-ss 1.2 -i whole.mp4 -c copy");
  CheckTimes(trimmed, At25PerSecond(20));
  CHECK(cv::norm(ToMat(Frames(trimmed)[0].image).clone(), ToMat(all[30].image)) == 0);

  std::string bytes = ReadFile(clips / "whole.mp4");
  bytes.replace(bytes.find("elst") + 12, 4, {0, 0, 1, '\x90'});  // It lasts 400 ms.
  CheckTimes(clips.Write("ended.mp4", bytes), At25PerSecond(10));
}

TEST_CASE("a length that is stated wrongly does not make a video cut short") {
  const Clips clips;
  std::string bytes = ReadFile(clips.Make("a.mkv", kPictures));
  CheckTimes(clips.Write("a.mkv", bytes.replace(bytes.find("00:00:02"), 8, "00:10:00")),
             At25PerSecond(50));
  for (const char* format : {"matroska", "avi", "flv", "asf"}) {
    CheckTimes(clips.Make("- >piped.mkv", kPictures + "-f " + format).parent_path() / "piped.mkv",
               At25PerSecond(50));
  }
}

TEST_CASE("a video that lost only its index, or sound after its last frame, is whole") {
  const Clips clips;
  for (const char* name : {"a.mov", "a.mkv", "a.avi"}) {
    std::string bytes = ReadFile(clips.Make(name, kPictures));
    CheckTimes(clips.Write(name, bytes.substr(0, bytes.size() - 10)), At25PerSecond(50));
    bytes = ReadFile(clips.Make(name, kPictures + Sound(9) + "-c:a pcm_s16le -movflags faststart"));
    CheckTimes(clips.Write(name, bytes.substr(0, bytes.size() * 0.8)), At25PerSecond(50));
  }
}

TEST_CASE("the loss of just the last frame is reported") {
  const Clips clips;
  const std::string bytes =
      ReadFile(clips.Make("a.mp4", kPictures + "-c:v mjpeg -movflags faststart"));
  const auto cut = clips.Write("cut.mp4", bytes.substr(0, bytes.rfind("\xff\xd8")));
  CheckFails(kBadInput, "cut.mp4: the video is cut short, at 1.9 s", [&] { Frames(cut); });
}

TEST_CASE("an MPEG stream that ends between its packets but inside a frame is cut short") {
  const Clips clips;
  for (const char* codec : {"libx264", "mpeg2video"}) {
    const std::string bytes = ReadFile(clips.Make("a.ts", kPictures + "-g 1 -c:v " + codec));
    const auto cut = clips.Write("cut.ts", bytes.substr(0, bytes.size() - 2 * 188));
    CheckFails(kBadInput, "cut.ts: the video is cut short", [&] { Frames(cut); });
  }
  const auto cut = clips.Write("cut.mpg", ReadFile(clips.Make("a.mpg", kPictures)).substr(0, 8192));
  CheckFails(kBadInput, "cut.mpg: the video is cut short", [&] { Frames(cut); });
}

TEST_CASE("the frames after a damaged one are given, and then the damage is reported") {
  const Clips clips;
  std::string bytes = ReadFile(clips.Make("a.mov", kPictures + "-c:v png"));
  bytes.replace(bytes.find("\x89PNG", bytes.size() / 2), 4, "oops");
  const auto path = clips.Write("a.mov", bytes);
  CheckFails(kBadInput, "a.mov: the video is damaged; 1 frame could not", [&] { Frames(path); });
  const FrameList list = ListFrames(path);
  CHECK(list.times.size() == 49);
  CHECK(list.times.back() == doctest::Approx(1.96));
}

TEST_CASE("a recording that begins between key frames is whole from the first of them") {
  const Clips clips;
  const std::string bytes = ReadFile(clips.Make("a.ts", kPictures + "-c:v libx264 -g 25"));
  CheckTimes(clips.Write("a.ts", bytes.substr(bytes.size() / 188 / 4 * 188)), At25PerSecond(25));
}

TEST_CASE("a rate keeps the first frame of each slot, with its own number") {
  const Clips clips;
  const auto indices = [&](double rate) {
    std::vector<size_t> kept;
    for (const VideoFrame& frame : Frames(clips / "a.mkv", rate)) kept.push_back(frame.index);
    return kept;
  };
  clips.Make("a.mkv", "-f lavfi -i testsrc=s=32x32:r=30:d=0.3");
  CHECK(indices(10) == std::vector<size_t>{0, 3, 6});
  CHECK(indices(15) == std::vector<size_t>{0, 2, 4, 6, 8});
  CHECK(indices(30).size() == 9);
}

TEST_CASE("a name is only ever that of a local file, and a playlist opens no other") {
  const Clips clips;
  const std::string bytes = ReadFile(clips.Make("a.ts", kPictures));
  const fs::path before = fs::current_path();
  fs::current_path(clips.path());
  clips.Write("concat:b%d.ts", bytes);
  CHECK(Frames("concat:b%d.ts").size() == 50);
  fs::current_path(before);
  for (const char* list :
       {"ffconcat version 1.0\nfile a.ts\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\na.ts\n#EXT-X-ENDLIST\n", ""}) {
    CheckFails(kBadInput, "list.mp4: not a video", [&] { Frames(clips.Write("list.mp4", list)); });
  }
  CheckFails(kNotFound, "missing.mp4", [&] { Frames(clips / "missing.mp4"); });
}

}  // namespace
}  // namespace placegraph::video
