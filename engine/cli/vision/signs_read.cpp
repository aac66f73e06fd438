#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"
#include "placegraph/draw.hpp"

namespace placegraph::cli {
namespace {

namespace fs = std::filesystem;

void PrintSigns(const std::string& path, const std::vector<Sign>& found) {
  if (found.empty()) Print(Printable(path) + ": no sign read\n");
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
                   drawings_.Declare(),
                   JsonOption(&json_)} +
           models_.Declare() + signs_.Declare();
  }

  int Run() override {
    drawings_.Prepare();
    const ImageEngine engine =
        models_.Open({.signs = signs_.Get(), .judge_room = false}, IsAnyImage(images_));
    return ForEachImage(images_, [&](const std::string& path, const Image& image) {
      const std::vector<Sign> found = engine.ReadSigns(image);
      if (json_) {
        auto list = nlohmann::ordered_json::array();
        for (const Sign& sign : found) list.push_back(SignJson(sign));
        PrintJson({{"image", path}, {"signs", list}});
      } else {
        PrintSigns(path, found);
      }
      if (drawings_.wanted())
        drawings_.Write(fs::path(path).stem().string() + ".signs", DrawSigns(image, found));
    });
  }

 private:
  std::vector<std::string> images_;
  SignArguments signs_;
  Drawings drawings_;
  ModelArguments models_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeSignsRead() { return std::make_unique<SignsReadCommand>(); }

}  // namespace placegraph::cli
