#include <opencv2/core/utils/logger.hpp>

#include "engine/cli/vision_commands.hpp"

int main(int argc, char** argv) {
  using namespace placegraph::cli;
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  const CommandEntry commands[] = {
      kSigns,
      {"signs classify", "Name one cropped pictogram, digit or arrow in each image",
       "signs classify sign.jpg", MakeSignsClassify},
  };
  return Main(commands, argc, argv);
}
