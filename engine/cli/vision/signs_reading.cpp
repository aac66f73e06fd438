// `signs classify` and `signs read`.
#include <fmt/core.h>

#include <filesystem>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"
#include "graph/base/fail.hpp"
#include "placegraph/draw.hpp"

namespace placegraph::cli {
namespace {

class SignsClassifyCommand : public Command {
 public:
  Options Declare() override {
    return Options{Required({"IMAGE", &images_, "Images of one sign each"}),
                   {"--glyphs", &glyphs_, "Each is one digit or arrow, not a pictogram"},
                   JsonOption(&json_)} +
           signs_.Declare() + runtime_.Declare();
  }

  int Run() override {
    if (signs_.Get().method == Method::kPaper && !glyphs_) {
      Fail(kBadOption, "--method paper knows only digits and arrows: add --glyphs");
    }
    SignOptions options = signs_.Get();
    options.runtime = runtime_.Apply();
    const SignReader reader(options);
    return ForEachImage(images_, [&](const std::string& path, const Image& crop) {
      const auto [label, confidence] = glyphs_ ? reader.ClassifyGlyph(crop) : reader.Classify(crop);
      if (json_) {
        PrintJson({{"image", path}, {"label", label}, {"confidence", Rounded(confidence)}});
      } else {
        PrintLine(fmt::format("{}: {} ({})", path, label, Percent(confidence)));
      }
    });
  }

 private:
  std::vector<std::string> images_;
  SignArguments signs_;
  RuntimeArguments runtime_;
  bool glyphs_ = false;
  bool json_ = false;
};

void PrintSigns(const std::string& path, const std::vector<Sign>& found) {
  if (found.empty()) PrintLine(path + ": no sign read");
  for (const Sign& sign : found) {
    const auto [x, y, width, height] = sign.box;
    PrintLine(fmt::format("{}: {} ({}) at {},{} {}x{}", path, Caption(sign),
                          Percent(sign.confidence), x, y, width, height));
  }
}

class SignsReadCommand : public Command {
 public:
  Options Declare() override {
    return Options{Required({"IMAGE", &images_, "Whole camera frames"}), drawings_.Declare(),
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
        auto list = OrderedJson::array();
        for (const Sign& sign : found) list.push_back(SignJson(sign));
        PrintJson({{"image", path}, {"signs", list}});
      } else {
        PrintSigns(path, found);
      }
      if (drawings_.wanted())
        drawings_.Write(std::filesystem::path(path).stem().string() + ".signs",
                        DrawSigns(image, found));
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

std::unique_ptr<Command> MakeSignsClassify() { return std::make_unique<SignsClassifyCommand>(); }
std::unique_ptr<Command> MakeSignsRead() { return std::make_unique<SignsReadCommand>(); }

}  // namespace placegraph::cli
