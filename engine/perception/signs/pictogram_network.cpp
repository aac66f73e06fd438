#include "engine/perception/signs/pictogram_network.hpp"

#include <array>
#include <opencv2/dnn.hpp>

#include "engine/image/image.hpp"

namespace placegraph {
namespace embedded {
std::string_view PictogramModel();
}  // namespace embedded

namespace signs {

// These must agree with the recipe in data/recipes/pictograms.
constexpr int kSide = 80;
constexpr double kLeastContrast = 8;

cv::Mat StandardisedBlob(const cv::Mat& crop, int side) {
  const cv::Mat square = Resize(crop, {side, side});
  cv::Scalar means, deviations;
  cv::meanStdDev(square, means, deviations);
  const double scale = 1 / (cv::sum(deviations)[0] / 3 + kLeastContrast);
  cv::Mat standard;
  square.convertTo(standard, CV_32F, scale, -scale * cv::sum(means)[0] / 3);
  return cv::dnn::blobFromImage(standard);
}

PictogramNetwork::PictogramNetwork() : session_(Session::Builtin(embedded::PictogramModel())) {}

Ranking PictogramNetwork::Classify(const cv::Mat& crop) const {
  static const std::array<std::string, 7> kLabels = {
      "men_toilet", "women_toilet", "accessibility", "exit", "no_smoking", "wifi", "none"};
  return Rank(kLabels, Softmax(session_.Run(StandardisedBlob(crop, kSide))[0].values));
}

}  // namespace signs
}  // namespace placegraph
