#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "engine/cli/command.hpp"
#include "placegraph/signs.hpp"

// What the commands that read images share.
namespace placegraph::cli {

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

// Calls `use` with each file's path and its pixels as 8-bit BGR. A file that cannot be read is
// reported by name, and the others are still done. Returns the exit status.
int ForEachImage(const std::vector<std::string>& paths,
                 const std::function<void(const std::string& path, const cv::Mat& image)>& use);

// Prints one line of JSON, even if a file's name in it is not UTF-8.
void PrintJson(const nlohmann::ordered_json& json);

// To four decimal places, as in every answer.
double Rounded(double confidence);

// {"label", "confidence", "box", "text", "direction", "bearing"}, with null for what it lacks.
nlohmann::ordered_json SignJson(const Sign& sign);

}  // namespace placegraph::cli
