#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/cli/common/command.hpp"
#include "engine/perception/sight_json.hpp"
#include "placegraph/models.hpp"
#include "placegraph/see.hpp"

// What the commands that read images share.
namespace placegraph::cli {

// --threads and --device.
class RuntimeArguments {
 public:
  Options Declare();

  // Also gives OpenCV and the video decoder those threads.
  RuntimeOptions Apply() const;

 private:
  RuntimeOptions options_;
};

// Those, and --fast and --models.
class ModelArguments {
 public:
  Options Declare();

  // Downloads only if `has_input`, so that a mistyped path starts no download. Reports missing
  // models.
  ImageEngine Open(ImageEngineOptions options, bool has_input = true) const;

  // As EmbedThing. Empty with --fast, and with a note if the model cannot be had.
  std::vector<float> Embed(std::string_view words) const;

  Option DetectObjectsOption();

  RuntimeArguments runtime;

 private:
  bool fast_ = false, detects_objects_ = false;
  std::string folder_;
};

// --sign-model and --method.
class SignArguments {
 public:
  Options Declare();
  SignOptions Get() const;

 private:
  std::string sign_model_;
  std::string method_ = "learned";
};

Option SignModelOption(std::string* path);

Option ModelsOption(std::string* folder);

// Allows downloads, and reports them on standard error.
ModelOptions DownloadingInto(const std::string& folder);

bool IsAnyImage(const std::vector<std::string>& files);

// --draw.
class Drawings {
 public:
  Option Declare();
  bool wanted() const { return !folder_.empty(); }

  // Makes the folder. Call it before the long work.
  void Prepare() const;

  // Writes NAME.jpg, or a name like it that no file has yet.
  void Write(const std::string& name, std::string_view jpeg) const;

 private:
  std::string folder_;
};

// Calls `use` for each image, and reports and skips unreadable files. Returns the exit status.
int ForEachImage(const std::vector<std::string>& paths,
                 const std::function<void(const std::string& path, const Image& image)>& use);

// Prints one line of JSON, even if a file's name in it is not UTF-8.
void PrintJson(const OrderedJson& json);

}  // namespace placegraph::cli
