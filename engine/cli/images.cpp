#include "engine/cli/images.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/cli/terminal.hpp"
#include "engine/signs/image.hpp"

namespace placegraph::cli {

using Json = nlohmann::ordered_json;

Option SignModelOption(std::string* path) {
  return {"--sign-model", path, "A model from `signs train`, in place of the built-in one", "FILE"};
}

Options SignArguments::Declare() {
  return {
      SignModelOption(&sign_model_),
      {"--method", &method_, "How signs are read (default: learned)", "", {"learned", "paper"}}};
}

SignOptions SignArguments::Get() const {
  return {.sign_model = sign_model_,
          .method = method_ == "paper" ? Method::kPaper : Method::kLearned};
}

int ForEachImage(const std::vector<std::string>& paths,
                 const std::function<void(const std::string& path, const cv::Mat& image)>& use) {
  int status = 0;
  for (const std::string& path : paths) {
    cv::Mat image;
    try {
      image = signs::LoadImage(path);
    } catch (const Error& error) {
      PrintError(error.what());
      status = 1;
      continue;
    }
    use(path, image);
    Flush();
  }
  return status;
}

void PrintJson(const Json& json) {
  Print(json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
}

double Rounded(double confidence) { return std::round(confidence * 1e4) / 1e4; }

Json SignJson(const Sign& sign) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {{"label", sign.label},
          {"confidence", Rounded(sign.confidence)},
          {"box", {sign.box.x, sign.box.y, sign.box.width, sign.box.height}},
          {"text", or_null(sign.text)},
          {"direction", or_null(sign.direction)},
          {"bearing", or_null(sign.bearing)}};
}

}  // namespace placegraph::cli
