#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace placegraph {

// A size below 0 is one that a model leaves open.
using Shape = std::vector<int64_t>;

struct Tensor {
  Shape shape;
  std::vector<float> values;
};

// An ONNX model of images, on ONNX Runtime. Threads may share one. Its errors leave out the file's
// name: kDamaged for what the runtime cannot load or run, kBadInput for other inputs or outputs.
class Session {
 public:
  // A model that is compiled in. These are too small to gain from a second thread.
  static Session Builtin(std::string_view onnx);
  // A graph that is compiled in, with its weights at offsets in `weights`, which it calls `name`.
  // They are needed only during the call.
  static Session WithWeights(std::string_view onnx, const std::string& name, std::string& weights);
  static Session FromBytes(std::string_view onnx);
  static Session FromFile(const std::filesystem::path& path);

  const Shape& input_shape() const;
  // Of the outputs that are 32-bit floats; the others are not computed.
  const std::vector<Shape>& output_shapes() const;
  const std::vector<std::string>& output_names() const;

  // Empty if the exporter stored nothing under `key`.
  std::string Metadata(const char* key) const;

  // `blob` is N x C x H x W floats, as cv::dnn::blobFromImages makes it.
  std::vector<Tensor> Run(const cv::Mat& blob) const;

 private:
  struct State;
  explicit Session(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

std::vector<float> Softmax(std::span<const float> logits);

}  // namespace placegraph
