#include "engine/perception/signs/glyph_network.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/signs/builtin_models.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {
namespace {

constexpr int kSide = 32;
// The outputs: ten digits, kDirections, other text, and nothing.
constexpr size_t kGlyphs = 18, kOutputs = kGlyphs + 2;

cv::Size Fitted(cv::Size size, int side) {
  const double scale = static_cast<double>(side) / std::max(size.width, size.height);
  return {std::max(cvRound(size.width * scale), 1), std::max(cvRound(size.height * scale), 1)};
}

// Keeps the crop's shape, since that is what tells a 1 from a blank. As in
// data/recipes/glyphs/samples.py.
void Normalise(const cv::Mat& crop, const cv::Mat& square) {
  const cv::Mat fitted = Resize(crop, Fitted(crop.size(), kSide));
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(fitted, mean, spread);
  const double gain = 1 / (spread[0] + 4);
  const cv::Point corner((kSide - fitted.cols) / 2, (kSide - fitted.rows) / 2);
  fitted.convertTo(square({corner, fitted.size()}), CV_32F, gain, -gain * mean[0]);
}

// Grey along the line in colour space on which the crop varies most, so that red on green survives.
cv::Mat StrongestGrey(const cv::Mat& crop) {
  const cv::Mat colours = crop.clone().reshape(1, static_cast<int>(crop.total()));
  const cv::PCA axis(colours, cv::noArray(), cv::PCA::DATA_AS_ROW, 1);
  cv::Mat grey;
  axis.project(colours).reshape(1, crop.rows).convertTo(grey, CV_32F, 1 / std::sqrt(3.0));
  return grey;
}

// Typefaces and viewpoints differ most in width, and the mean is right more often than any one.
std::vector<float> AtThreeWidths(const Session& session, const cv::Mat& grey) {
  constexpr std::array kWidths = {0.8, 1.0, 1.25};
  constexpr int kCount = kWidths.size();
  cv::Mat squares = cv::Mat::zeros(kCount * kSide, kSide, CV_32F);
  for (int i = 0; i < kCount; ++i) {
    Normalise(Resize(grey, {cvRound(grey.cols * kWidths[i]), grey.rows}),
              squares.rowRange(i * kSide, (i + 1) * kSide));
  }
  const std::vector<float> logits =
      session.Run(squares.reshape(1, {kCount, 1, kSide, kSide}))[0].values;
  std::vector<float> mean(kOutputs);
  for (size_t first = 0; first < logits.size(); first += mean.size()) {
    const std::vector<float> shares = Softmax(std::span(logits).subspan(first, mean.size()));
    for (size_t i = 0; i < mean.size(); ++i) mean[i] += shares[i] / kCount;
  }
  return mean;
}

}  // namespace

GlyphClassifier::GlyphClassifier(const Runtime& runtime)
    : session_(runtime.Builtin(embedded::GlyphCropModel())) {}

Ranking GlyphClassifier::Classify(const cv::Mat& crop) const {
  const cv::Mat grey = StrongestGrey(Resize(crop, Fitted(crop.size(), kSide)));
  // The network reads light ink only, so the polarity that looks more like a character is right.
  const std::array both = {AtThreeWidths(session_, grey), AtThreeWidths(session_, -grey)};
  const auto glyph_share = [](const std::vector<float>& p) { return 1 - p[kGlyphs] - p.back(); };
  std::vector<float> shares = std::ranges::max(both, {}, glyph_share);
  shares[kGlyphs] += shares.back();
  shares.pop_back();
  std::vector<std::string> labels = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
  labels.insert(labels.end(), kDirections.begin(), kDirections.end());
  labels.emplace_back(kNone);
  return Rank(labels, shares);
}

}  // namespace placegraph::signs
