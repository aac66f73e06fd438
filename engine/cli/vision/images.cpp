#include "engine/cli/vision/images.hpp"

#include "engine/cli/common/terminal.hpp"

namespace placegraph::cli {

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
                 const std::function<void(const std::string& path, const Image& image)>& use) {
  int status = 0;
  for (const std::string& path : paths) {
    Image image;
    try {
      image = LoadImage(path);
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

void PrintJson(const nlohmann::ordered_json& json) { Print(JsonText(json) + '\n'); }

}  // namespace placegraph::cli
