#pragma once

#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <string>

#include "engine/vision/tensor.hpp"

namespace placegraph::vision {

// A model that takes one image. Threads may share it. Its errors leave out the file's name.
class OnnxModel {
 public:
  virtual ~OnnxModel() = default;

  virtual Shape InputShape() const = 0;
  virtual std::vector<Shape> OutputShapes() const = 0;

  // Empty if the exporter stored nothing under `key`.
  virtual std::string Metadata(const char* key) const = 0;

  // `blob` is 1 x 3 x H x W floats.
  virtual std::vector<Tensor> Run(const cv::Mat& blob) const = 0;
};

// Throws kNotFound if ONNX Runtime is missing, now or from the build.
std::unique_ptr<const OnnxModel> OpenOnnxModel(const std::filesystem::path& path);

}  // namespace placegraph::vision
