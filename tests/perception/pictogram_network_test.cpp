#include "engine/perception/signs/pictogram_network.hpp"

#include <opencv2/imgproc.hpp>
#include <thread>

#include "engine/image/image.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::signs {
namespace {

cv::Mat Sample(const std::string& label) {
  return ReadImageFile(PLACEGRAPH_ROOT "/data/samples/signs/" + label + ".jpg");
}

TEST_CASE("each sample sign is named when small, dim, grey or loosely cropped") {
  const PictogramNetwork network(Runtime(), NetworkSize::kLarge);
  for (const std::string label :
       {"men_toilet", "women_toilet", "accessibility", "exit", "no_smoking", "wifi", "none"}) {
    const cv::Mat sign = Sample(label);
    cv::Mat grey, loose;
    cv::cvtColor(sign, grey, cv::COLOR_BGR2GRAY);
    cv::copyMakeBorder(sign, loose, 10, 30, 30, 10, cv::BORDER_CONSTANT, cv::Scalar(90, 120, 150));
    for (const cv::Mat& crop :
         {sign, Resize(sign, {40, 40}), cv::Mat(sign / 3), ToMat(ToView(grey)), loose}) {
      CHECK(network.Classify(crop).front().label == label);
    }
  }
}

TEST_CASE("a blank crop of any size or colour is no sign") {
  const PictogramNetwork network(Runtime(), NetworkSize::kLarge);
  cv::RNG random(1);
  for (const cv::Size size : {cv::Size(1, 1), {1, 500}, {500, 2}, {80, 80}}) {
    for (int i = 0; i < 10; ++i) {
      const cv::Mat3b blank(size, cv::Vec3b(random(256), random(256), random(256)));
      CHECK(network.Classify(blank).front().label == kNone);
    }
  }
}

TEST_CASE("the small network dismisses a blank crop, and no sample sign") {
  const PictogramNetwork screen(Runtime(), NetworkSize::kSmall);
  const cv::Mat3b blank(80, 80, cv::Vec3b(90, 120, 150));
  CHECK(screen.ClassifyWithArrows(blank).front().label == kNone);
  for (const std::string label :
       {"men_toilet", "women_toilet", "accessibility", "exit", "no_smoking", "wifi"}) {
    const cv::Mat sign = Sample(label);
    for (const cv::Mat& crop : {sign, Resize(sign, {32, 32}), cv::Mat(sign / 3)})
      CHECK(screen.ClassifyWithArrows(crop).front().label != kNone);
  }
}

TEST_CASE("a figure on its head is told from an upright one, and is no pictogram") {
  const PictogramNetwork network(Runtime(), NetworkSize::kLarge);
  for (const std::string label : {"men_toilet", "women_toilet", "accessibility"}) {
    cv::Mat turned;
    cv::flip(Sample(label), turned, -1);
    CHECK(network.ClassifyWithArrows(turned).front().label == kUpsideDown);
    CHECK(network.Classify(turned).front().label == kNone);
  }
}

TEST_CASE("threads that share a sign reader get their own answers") {
  const SignReader reader;
  std::vector<std::jthread> threads;
  for (const std::string label : {"exit", "women_toilet", "accessibility"}) {
    threads.emplace_back([&reader, label] {
      const cv::Mat sign = Sample(label);
      for (int i = 0; i < 20; ++i) CHECK(reader.Classify(ToView(sign)).label == label);
    });
  }
}

TEST_CASE("the networks that read signs are at most 12 MB, and their screen 1 MB") {
  CHECK(std::filesystem::file_size(PLACEGRAPH_ROOT "/data/models/pictograms_small.onnx") <=
        1'000'000);
  uintmax_t bytes = 0;
  for (const std::string name : {"finder", "pictograms", "reader", "layout"})
    bytes += std::filesystem::file_size(PLACEGRAPH_ROOT "/data/models/" + name + ".onnx");
  CHECK(bytes <= 12'000'000);
}

}  // namespace
}  // namespace placegraph::signs
