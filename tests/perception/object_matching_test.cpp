#include "engine/perception/given/object_matching.hpp"

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::matching {
namespace {

namespace fs = std::filesystem;

// Each observation holds one object, whose name is a letter: A for the first, B for the second.
// A result has a character for each picture: that letter, "." for no objects, "?" for no list.

void Add(GivenObservations& given, std::string_view id, const fs::path& file) {
  const std::string letter(1, 'A' + given.all.size());
  given.all.push_back({{.id = std::string(id), .objects = {{letter}}}, file});
}

// "-" stands for no id.
GivenObservations OneFile(std::string_view ids, const fs::path& file = "found.jsonl") {
  GivenObservations given = {file};
  for (const std::string_view id : Split(ids, ' ')) Add(given, id == "-" ? "" : id, file);
  return given;
}

GivenObservations Folder(std::string_view files) {
  GivenObservations given = {"labels"};
  for (const fs::path file : Split(files, ' ')) Add(given, file.stem().string(), "labels" / file);
  return given;
}

GivenObservations Timed(std::string_view ids, const std::vector<double>& times) {
  GivenObservations given = OneFile(ids);
  for (size_t i = 0; i < times.size(); ++i) given.all[i].observation.t = times[i];
  return given;
}

std::string Letter(const Frame& frame) {
  const std::vector<Object>& objects = frame.objects;
  return objects.empty() ? "." : objects[0].name;
}

std::string Images(const GivenObservations& given, std::string_view names,
                   const fs::path& folder = "/nowhere") {
  std::vector<fs::path> images;
  for (const std::string_view name : Split(names, ' ')) images.push_back(folder / name);
  std::string letters;
  for (const auto& objects : MatchImages(given, images))
    letters += objects ? Letter(*objects) : "?";
  return letters;
}

// The video has four frames, and a gap before the last.
std::string Video(const GivenObservations& given, const fs::path& video = "films/walk.mp4") {
  const FrameObjects objects = MatchVideo(given, video, [] {
    return std::vector<double>{0, 0.1, 0.2, 1};
  });
  std::string letters;
  for (size_t index = 0; index < 4; ++index) letters += Letter(objects[index]);
  return letters;
}

void CheckImagesRefused(const GivenObservations& given, std::string_view names,
                        std::string_view why) {
  CAPTURE(names);
  CheckFails(kBadInput, why, [&] { Images(given, names); });
}

void CheckVideoRefused(const GivenObservations& given, std::string_view why) {
  CheckFails(kBadInput, why, [&] { Video(given); });
}

TEST_CASE("an image takes the observation with its path, name or stem") {
  CHECK(Images(OneFile("b.png old/a C:\\photos\\c.png"), "a.png b.png c.png d.png") == "BAC?");
  CHECK(Images(OneFile("x/a.png y/a.png"), "y/a.png x/a.png x/../x/a.png z/b.png") == "BAA?");
  CHECK(Images(OneFile("x/a.png"), "y/a.png x/a.png") == "?A");
  CHECK(Images(OneFile("a.png a.jpg"), "a.jpg a.png") == "BA");
  CHECK(Images(OneFile("a.1 a.2"), "a.2.png a.1.png") == "BA");
}

TEST_CASE("a name that fits two images or two observations is refused") {
  CheckImagesRefused(OneFile("x/a.png y/a.png"), "a.png", "cannot tell which observation");
  CheckImagesRefused(OneFile("a.png a.png"), "a.png", "cannot tell which observation");
  CheckImagesRefused(OneFile("a.png"), "x/a.png y/a.png", "cannot tell which observation");
  CheckImagesRefused(Folder("a.txt"), "a.png a.jpg", "cannot tell which observation");
  CheckImagesRefused(OneFile("a.png -"), "a.png b.png", "some have none");
}

TEST_CASE("label files go by their names, and an image with none has no objects") {
  CHECK(Images(Folder("img_2.txt img_10.txt"), "img_10.png img_2.png img_3.png") == "BA.");
  CHECK(Images(Folder("b.txt"), "a.png b.png") == ".A");
  CHECK(Images(Folder("train/1.txt val/1.txt"), "images/val/1.jpg images/train/1.jpg") == "BA");
  GivenObservations without_ids = Folder("img_2.csv img_10.csv");
  for (auto& one : without_ids.all) one.observation.id.clear();
  CHECK(Images(without_ids, "img_10.png img_2.png") == "BA");
}

TEST_CASE("the observations of other images are refused, whatever their count") {
  for (const auto& given :
       {Folder("c.txt d.txt"), Folder("c.txt"), Folder("1.txt 2.txt"), Folder("c.json"),
        OneFile("c d"), OneFile("c.webp"), OneFile("1.png 2.png"), OneFile("c", "c.txt"),
        OneFile("img_7", "img_7.json"), OneFile("-", "shot2.csv")}) {
    CheckImagesRefused(given, "a.png shot1.png", "are of other images");
  }
}

TEST_CASE("the images beside the given ones show what a name means") {
  const TempFolder folder;
  for (const char* name : {"train/1.jpg", "val/1.jpg", "val/2.jpg", "val/hall.jpg"}) {
    folder.Write(name, "");
  }
  CHECK(Images(Folder("2.txt"), "val/1.jpg", folder.path()) == ".");
  CHECK(Images(Folder("train/1.txt val/2.txt"), "val/1.jpg val/2.jpg", folder.path()) == ".B");
  for (const auto& given : {OneFile("train/1.jpg"), OneFile("hall", "hall.json")}) {
    CheckFails(kBadInput, "other images", [&] { Images(given, "val/1.jpg", folder.path()); });
  }
}

TEST_CASE("observations with no ids go by position, and a lone one serves all") {
  CHECK(Images(OneFile("- -"), "b.png a.png") == "AB");
  CHECK(Video(OneFile("- - - -")) == "ABCD");
  CheckImagesRefused(OneFile("- - -"), "a.png b.png", "3 observations for 2 images");
  CheckImagesRefused(OneFile(""), "a.png", "0 observations for 1 image");
  CheckVideoRefused(OneFile("- - -"), "3 observations for the 4 frames");
  CheckVideoRefused(OneFile("- - - - -"), "5 observations for the 4 frames");
  for (const auto& lone : {OneFile("-"), OneFile("-", "/dev/fd/63"),
                           OneFile("yolov8", "yolov8.csv"), OneFile("labels", "labels.txt")}) {
    CHECK(Images(lone, "a.png b.png") == "AA");
    CHECK(Video(lone) == "AAAA");
    CHECK(Letter(MatchCamera(lone)[99]) == "A");
  }
  for (const auto& given : {OneFile("- -"), OneFile("3"), Timed("-", {1}), OneFile("")}) {
    CheckFails(kBadInput, "a camera takes only one", [&] { MatchCamera(given); });
  }
}

TEST_CASE("a number is the one in an image's name, or counts the images") {
  CHECK(Images(OneFile("2 10"), "img_10.png img_2.png") == "BA");
  CHECK(Images(OneFile("139 285 632"), "000285.jpg 000139.jpg 000724.jpg") == "BA?");
  CHECK(Images(OneFile("2 1"), "a.png b.png") == "BA");
  CHECK(Images(OneFile("0 1 2"), "f1.png f2.png f3.png") == "ABC");
  CHECK(Images(OneFile("0 1"), "img_2.png img_10.png") == "AB");
  CheckImagesRefused(OneFile("0 1"), "img_10.png img_2.png", "cannot tell which image");
  CheckImagesRefused(OneFile("1 2"), "img_2.png img_10.png", "cannot tell which image");
  CheckImagesRefused(OneFile("2"), "f1.png f2.png f3.png", "cannot tell which image");
  CheckImagesRefused(OneFile("1"), "a.png b.png", "cannot tell which image");
  CheckImagesRefused(OneFile("139 285"), "a.png b.png", "cannot tell which image");
  CheckImagesRefused(OneFile("1 01"), "a.png b.png", "two observations have the id 1");
}

TEST_CASE("Ultralytics' label files are numbered from 1, and leave out empty frames") {
  CHECK(Video(Folder("walk_2.txt walk_3.txt")) == ".AB.");
  CHECK(Video(Folder("walk_4.txt")) == "...A");
  CHECK(Video(OneFile("walk_1", "walk_1.txt")) == "A...");
  CHECK(Video(Folder("walk_0.txt walk_2.txt")) == "A.B.");
  CheckVideoRefused(Folder("walk_5.txt"), "it has a frame 5, but films/walk.mp4 has 4 frames");
  CheckVideoRefused(Folder("one/walk_2.txt two/walk_2.txt"), "two observations are of frame 2");
}

TEST_CASE("the files of other videos are passed over, and refused if there are no others") {
  const auto mixed = Folder("run_1.txt walk_2.txt walk_2_3.txt walk2_4.txt walk1.txt photo.txt");
  CHECK(Video(mixed) == ".B..");
  CHECK(Video(mixed, "walk_2.mov") == "..C.");
  CHECK(Video(Folder("run/frame_0.txt walk/frame_0.txt walk/frame_2.txt")) == "B.C.");
  GivenObservations tables = {"found"};
  for (const char* file : {"found/run.csv", "found/walk.csv"}) {
    for (const char* id : {"0", "2"}) Add(tables, id, file);
  }
  CHECK(Video(tables) == "C.D.");
  CheckFails(kBadInput, "not known to be of", [&] { Video(tables, "stroll.mp4"); });
  tables.all.resize(2);
  CheckVideoRefused(tables, "found/run.csv is not known to be of");
  for (const auto& given : {Folder("run_1.txt run_2.txt run_3.txt run_4.txt"), Folder("run_4.txt"),
                            Folder("run/0.txt run/3.txt"), OneFile("run_4", "run_4.json"),
                            OneFile("a.jpg b.jpg c.jpg d.jpg"), OneFile("kitchen")}) {
    CheckVideoRefused(given, "is not known to be of films/walk.mp4");
  }
}

TEST_CASE("other frame numbers start where the first or the last frame shows") {
  CHECK(Video(OneFile("0 1 2 3")) == "ABCD");
  CHECK(Video(OneFile("4 3 2 1")) == "DCBA");
  CHECK(Video(OneFile("0.0 2.0")) == "A.B.");
  CHECK(Video(OneFile("2 4")) == ".A.B");
  CHECK(Video(OneFile("0")) == "A...");
  CHECK(Video(OneFile("frame_000000.PNG frame_000002.PNG")) == "A.B.");
  for (const auto& given : {OneFile("1 2 3"), OneFile("2"), Folder("walk_2.json"),
                            Folder("walk_002.txt"), Folder("frame_2.txt")}) {
    CheckVideoRefused(given, "from 0 or from 1");
  }
  CheckVideoRefused(OneFile("0 4"), "it has a frame 4");
  CheckVideoRefused(OneFile("0 - - -"), "some have none");
}

TEST_CASE("an observation that names the video serves all of it, unless a table merged its rows") {
  CHECK(Video(OneFile("run.mp4 walk.mp4")) == "BBBB");
  CHECK(Video(OneFile("IMG_1", "IMG_1.json"), "IMG_1.mov") == "AAAA");
  CHECK(Video(OneFile("0 2"), "2.mp4") == "A.B.");
  CHECK(Video(Folder("0.txt 2.txt"), "2.mp4") == "A.B.");
  CheckVideoRefused(Folder("walk.txt"), "is not known to be of");
  CheckVideoRefused(OneFile("walk.mp4", "found.csv"), "keep only the column of frames");
}

TEST_CASE("times that are those of frames say which frames") {
  CHECK(Video(Timed("- -", {1, 0.099})) == ".B.A");
  CHECK(Video(Timed("-", {0.2})) == "..A.");
  CHECK(Video(Timed("1 2", {0.1, 0.2})) == ".AB.");
  CHECK(Video(Timed("0 1", {0, 1})) == "A..B");
  CheckVideoRefused(Timed("- -", {0, 0.15}), "times that are not those of its frames");
  CheckVideoRefused(Timed("- -", {0.1, 0.101}), "times that are not those of its frames");
  CheckVideoRefused(Timed("-", {1.7e9}), "times that are not those of its frames");
}

TEST_CASE("times on another clock only check the order and the numbers") {
  CHECK(Video(Timed("- - - -", {50, 51, 52, 53})) == "ABCD");
  CHECK(Video(Timed("0 3", {50, 51})) == "A..B");
  CheckVideoRefused(Timed("- - - -", {50, 52, 51, 53}), "not in the order of time");
  CheckVideoRefused(Timed("0 1", {50, 51}), "its times are not those of the frames");
}

}  // namespace
}  // namespace placegraph::matching
