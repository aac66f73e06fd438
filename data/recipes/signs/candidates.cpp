// Reads frames as the program does, and writes what the layout network would be given. See
// layout.py. Each line of the input is an image's path. The output is a line of JSON, then 32-bit
// floats.
#include <iostream>
#include <opencv2/core/utility.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/signs/item_reader.hpp"
#include "engine/perception/signs/layout_features.hpp"
#include "graph/base/files.hpp"
#include "graph/base/json.hpp"

// The arguments, if there are any, are PP-OCR's inference.onnx and inference.yml.
int main(int count, char** arguments) try {
  using namespace placegraph;
  cv::setNumThreads(1);
  const Runtime runtime({.threads = 1});
  const signs::ItemReader reader(runtime);
  std::optional<signs::LineReader> large;
  if (count == 3)
    large = signs::LineReader::Paddle(runtime.FromFile(arguments[1]), ReadFile(arguments[2]));
  for (std::string path; std::getline(std::cin, path);) {
    const signs::Candidates found =
        reader.Read(ReadImageFile(path), {large ? &*large : nullptr, /*is_fast=*/false});
    OrderedJson items = OrderedJson::array();
    for (const signs::Item& item : found.items) {
      OrderedJson corners;
      for (const cv::Point2f corner : found.Corners(item.patch))
        corners.push_back({corner.x, corner.y});
      items.push_back({{"kind", item.kind}, {"says", item.says}, {"corners", corners}});
    }
    const cv::Mat features = signs::LayoutFeatures(found);
    std::cout << JsonText({{"items", items}, {"floats", features.total()}}) << '\n';
    std::cout
        .write(features.ptr<char>(), static_cast<std::streamsize>(features.total() * sizeof(float)))
        .flush();
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
