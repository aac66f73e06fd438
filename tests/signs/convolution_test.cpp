#include "engine/signs/convolution.hpp"

#include <opencv2/core.hpp>

#include "engine/signs/network.hpp"
#include "engine/signs/pictogram_finder.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::signs {
namespace {

// Runs a shipped model on noise both here and in OpenCV's dnn module.
void CheckAgainstOpenCv(const std::string& file, Features input, const auto& run) {
  const std::string onnx = ReadFile(PLACEGRAPH_ROOT "/data/" + file);
  std::vector<cv::Mat> images;
  cv::RNG random(7);
  for (int i = 0; i < input.Count(); ++i) {
    random.fill(images.emplace_back(input.Image(i)), cv::RNG::NORMAL, 0, 1);
  }
  const cv::Mat expected = Network(onnx).Run(Blob(images));
  const Features output = run(LoadConvolutions(onnx), input);
  REQUIRE(output.Size() == cv::Size(expected.size[3], expected.size[2]));
  float worst = 0;
  for (auto value = expected.begin<float>(); value != expected.end<float>(); ++value) {
    std::array<int, 4> at{};
    value.MatConstIterator::pos(at.data());
    worst = std::max(worst, std::abs(*value - output.At(at[0], at[2], at[3])[at[1]]));
  }
  CHECK(worst < 1e-3);
}

TEST_CASE("the shipped networks give what OpenCV gives, with and without AVX2") {
  for (const bool optimised : {false, true}) {
    cv::setUseOptimized(optimised);
    CheckAgainstOpenCv("glyphs/glyphs.onnx", Features(5, {32, 32}, 1),
                       [](const std::vector<Convolution>& layers, Features features) {
                         for (const Convolution& layer : layers) features = layer(features);
                         return features;
                       });
    CheckAgainstOpenCv("finder/finder.onnx", Features(1, {112, 80}, 3), RunFinder);
  }
}

}  // namespace
}  // namespace placegraph::signs
