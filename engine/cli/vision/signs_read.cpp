#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"
#include "graph/base/files.hpp"
#include "graph/base/output.hpp"
#include "placegraph/draw.hpp"

namespace placegraph::cli {
namespace {

namespace fs = std::filesystem;

// A name that no file has yet: the folder may hold the frames themselves, or their namesakes.
fs::path DrawingPath(const fs::path& folder, const fs::path& frame) {
  const std::string stem = frame.stem().string();
  fs::path path = folder / (stem + ".signs.jpg");
  for (int copy = 2; fs::exists(path); ++copy) {
    path = folder / fmt::format("{}.signs-{}.jpg", stem, copy);
  }
  return path;
}

void PrintSigns(const std::string& path, const std::vector<Sign>& found) {
  if (found.empty()) Print(Printable(path) + ": no signs\n");
  for (const Sign& sign : found) {
    const auto [x, y, width, height] = sign.box;
    Print(Printable(fmt::format("{}: {} ({}) at {},{} {}x{}", path, Caption(sign),
                                Percent(sign.confidence), x, y, width, height)) +
          '\n');
  }
}

class SignsReadCommand : public Command {
 public:
  Options Declare() override {
    return Options{{"IMAGE", &images_, "Whole camera frames", "", {}, /*required=*/true},
                   {"--draw", &draw_, "Also write each frame there, with boxes and labels", "DIR"},
                   JsonOption(&json_)} +
           signs_.Declare();
  }

  int Run() override {
    const SignReader reader(signs_.Get());
    if (!draw_.empty()) {
      CheckNotInGraph(draw_);
      fs::create_directories(draw_);
    }
    return ForEachImage(images_, [&](const std::string& path, const Image& image) {
      const std::vector<Sign> found = reader.Read(image);
      if (json_) {
        auto list = nlohmann::ordered_json::array();
        for (const Sign& sign : found) list.push_back(SignJson(sign));
        PrintJson({{"image", path}, {"signs", list}});
      } else {
        PrintSigns(path, found);
      }
      if (!draw_.empty()) WriteFile(DrawingPath(draw_, path), DrawSigns(image, found));
    });
  }

 private:
  std::vector<std::string> images_;
  SignArguments signs_;
  std::string draw_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeSignsRead() { return std::make_unique<SignsReadCommand>(); }

}  // namespace placegraph::cli
