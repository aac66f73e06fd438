// Any bytes give a result or a placegraph::Error. FUZZ_TARGET is "image" for an image's header,
// "video" for containers, "sign-model", or "models" for a file of the model folder.
#include <sys/stat.h>

#include <array>
#include <fstream>
#include <opencv2/core.hpp>

#include "engine/baselines/sign_model.hpp"
#include "engine/image/image_header.hpp"
#include "engine/image/video/container.hpp"
#include "engine/runtime/hub/model_folder.hpp"
#include "placegraph/error.hpp"
#include "tests/fuzz/input.hpp"

namespace placegraph::fuzz {
namespace {

namespace fs = std::filesystem;

void ReadImage(std::string_view bytes) {
  Require(ReadImageHeader(bytes).unmarked_end <= bytes.size());
  std::string copy(bytes);
  ResetTiffOrientation(copy);
}

void ReadVideo(std::string_view bytes) {
  const std::string file = InMemoryFile(bytes);
  for (const char* format :
       {"mov", "matroska", "avi", "asf", "flv", "ogg", "mpegts", "mpeg", "gif", "mjpeg"})
    video::LacksPackets(file, format);
  video::ReadMatroskaPose(file, static_cast<int>(bytes.size() % 2));
}

void UseSignModel(std::string_view bytes) {
  const std::string sound = Checksummed(bytes, signs::kSignModelMagic.size() + 12);
  cv::Mat3b crop(32, 32, cv::Vec3b::all(0));
  crop(cv::Rect(12, 6, 8, 20)).setTo(255);
  Require(!signs::DecodeSignModel(sound, "model").crops->Classify(crop).empty());
}

// Whatever lies in a model's place, only the pinned bytes are taken, and at once.
void OpenModelFolder(std::string_view bytes) {
  static constexpr std::string_view kPinned = "the weights";
  static const hub::ModelFile kModel = {.repository = "owner/name",
                                        .file = "weights",
                                        .bytes = kPinned.size(),
                                        .xxh3 = Hash64(kPinned)};
  static const fs::path kFolder = fs::temp_directory_path() / fmt::format("models-{}", getpid());
  const hub::ModelFolder models({kFolder}, {}, {});
  const fs::path path = models.PathOf(kModel);
  fs::create_directories(path.parent_path());
  const std::array<std::function<void()>, 5> kinds = {
      [&] { std::ofstream(path) << bytes; }, [&] { fs::create_directory(path); },
      [&] { mkfifo(path.c_str(), 0600); }, [&] { fs::create_symlink("/dev/zero", path); },
      [&] { fs::create_symlink(path, path); }};
  const size_t kind = (bytes.size() + kinds.size() - kPinned.size() % kinds.size()) % kinds.size();
  kinds[kind]();
  const bool is_intact = models.IsIntact(kModel);
  fs::remove_all(kFolder);
  Require(is_intact == (bytes == kPinned));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto use = Target() == "image"        ? ReadImage
                   : Target() == "video"      ? ReadVideo
                   : Target() == "sign-model" ? UseSignModel
                                              : OpenModelFolder;
  return Feed(use, data, size);
}

}  // namespace placegraph::fuzz
