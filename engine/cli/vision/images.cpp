#include "engine/cli/vision/images.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core/utility.hpp>

#include "engine/cli/common/terminal.hpp"
#include "engine/image/image_header.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/output.hpp"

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

Option ModelsOption(std::string* folder) {
  return {"--models", folder,
          "The downloaded models (default: $PLACEGRAPH_MODELS, or ~/.cache/placegraph/models)",
          "DIR"};
}

ModelOptions DownloadingInto(const std::string& folder) {
  return {folder, /*download=*/true, PrintNote, DownloadProgress()};
}

bool IsAnyImage(const std::vector<std::string>& files) {
  return std::ranges::any_of(files, [](const std::string& path) {
    try {
      // A pipe can be read only once.
      return std::filesystem::is_other(path) || StartsImage(ReadStart(path, kSignatureBytes));
    } catch (const std::exception&) {
      return false;
    }
  });
}

Options RuntimeArguments::Declare() {
  return {{"--threads", &options_.threads,
           "Threads for the networks and images (default: every core)", "N"},
          {"--device", &options_.device,
           "Where networks run: cpu, or a provider of ONNX Runtime such as cuda. Falls back to cpu",
           "NAME"}};
}

RuntimeOptions RuntimeArguments::Apply() const {
  if (options_.threads > 0) cv::setNumThreads(std::min(options_.threads, cv::getNumberOfCPUs()));
  return {options_.threads, options_.device, PrintNote};
}

Options ModelArguments::Declare() {
  return Options{{"--fast", &fast_, "Use only the models that are compiled in; download nothing"},
                 ModelsOption(&folder_)} +
         runtime.Declare();
}

Option ModelArguments::DetectObjectsOption() {
  return {"--detect-objects", &detects_objects_,
          "Also run DETR, for 80 classes of object and their boxes"};
}

std::vector<float> ModelArguments::Embed(std::string_view words) const try {
  return fast_ ? std::vector<float>()
               : EmbedThing(words, DownloadingInto(folder_), runtime.Apply());
} catch (const Error& error) {
  if (error.kind() == kBadOption) throw;
  PrintNote(
      fmt::format("The map's views are not searched: {}. `placegraph models get --all` fetches "
                  "what is missing.",
                  error.what()));
  return {};
}

ImageEngine ModelArguments::Open(ImageEngineOptions options, bool has_input) const {
  if (fast_ && detects_objects_)
    Fail(kBadOption, "--detect-objects needs a download, and --fast makes none");
  options.fast = fast_;
  options.find_objects = detects_objects_;
  options.models = DownloadingInto(folder_);
  options.models.download = has_input;
  options.runtime = runtime.Apply();
  ImageEngine engine(options);
  std::string note;
  for (const auto& [name, cause, loss] : engine.missing_models())
    note += fmt::format("Without {} ({}), {}. ", name, cause, loss);
  if (has_input && !note.empty()) {
    PrintNote(fmt::format("{}`placegraph models get{}{}` fetches what is missing.", note,
                          detects_objects_ ? " --all" : "",
                          folder_.empty() ? "" : " --models " + folder_));
  }
  return engine;
}

Option Drawings::Declare() {
  return {"--draw", &folder_, "Also write each image there, with what was found", "DIR"};
}

void Drawings::Prepare() const {
  if (!wanted()) return;
  CheckNotInGraph(folder_);
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) Fail(kBadInput, "--draw takes a folder; {}: {}", folder_, error.message());
}

void Drawings::Write(const std::string& name, std::string_view jpeg) const {
  // The folder may hold the input images, or files of the same names.
  std::filesystem::path path = std::filesystem::path(folder_) / (name + ".jpg");
  for (int copy = 2; std::filesystem::exists(path); ++copy)
    path.replace_filename(fmt::format("{}-{}.jpg", name, copy));
  WriteFile(path, jpeg);
}

int ForEachImage(const std::vector<std::string>& paths,
                 const std::function<void(const std::string& path, const Image& image)>& use) {
  int status = 0;
  for (const std::string& path : paths) {
    Image image;
    try {
      if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        Fail(kBadInput, "{} is a folder; name its images, as in {}", path,
             (std::filesystem::path(path) / "*.jpg").string());
      }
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

void PrintJson(const OrderedJson& json) { Print(JsonText(json) + '\n'); }

}  // namespace placegraph::cli
