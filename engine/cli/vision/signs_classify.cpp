#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"
#include "graph/base/fail.hpp"

namespace placegraph::cli {
namespace {

class SignsClassifyCommand : public Command {
 public:
  Options Declare() override {
    return Options{{"IMAGE", &images_, "Images of one sign each", "", {}, /*required=*/true},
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
        Print(Printable(fmt::format("{}: {} ({})", path, label, Percent(confidence))) + '\n');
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

}  // namespace

std::unique_ptr<Command> MakeSignsClassify() { return std::make_unique<SignsClassifyCommand>(); }

}  // namespace placegraph::cli
