#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/runtime.hpp"

namespace placegraph {

// A size below 0 is dynamic.
using Shape = std::vector<int64_t>;

struct Tensor {
  Shape shape;
  std::vector<float> values;
};

// An ONNX model of images, on ONNX Runtime. Threads may share one. Its errors leave out the file's
// name: kDamaged for what the runtime cannot load or run, kBadInput for other inputs or outputs.
class Session {
 public:
  const Shape& input_shape() const;
  // Of the outputs that are 32-bit floats; the others are not computed.
  const std::vector<Shape>& output_shapes() const;
  const std::vector<std::string>& output_names() const;

  // Empty if the exporter stored nothing under `key`.
  std::string Metadata(const char* key) const;
  // The same, as a number. Throws kDamaged if there is none.
  float Number(const char* key) const;

  // `blob` is N x C x H x W floats, as ToBlob makes it.
  std::vector<Tensor> Run(const cv::Mat& blob) const;

 private:
  friend class Runtime;
  struct State;
  explicit Session(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

// Opens models with the user's threads and device.
class Runtime {
 public:
  explicit Runtime(RuntimeOptions options = {});

  // With the CPU as the device, if the one that was asked for cannot be used at all.
  const RuntimeOptions& options() const { return options_; }

  // A model that is compiled in, and never one on the heap: its pages are given back once it is
  // loaded. These are too small to gain from a second thread.
  Session Builtin(std::string_view onnx) const;
  // A graph whose weights lie at offsets in a file of `folder`. They are mapped, and not copied.
  // Packing them makes each run quicker, and takes the time of a few.
  Session WithWeights(std::string_view onnx, const std::filesystem::path& folder, bool packs) const;
  Session FromFile(const std::filesystem::path& path) const;

 private:
  template <typename Load>
  Session Open(bool is_builtin, Load load) const;

  RuntimeOptions options_;
};

std::vector<float> Softmax(std::span<const float> logits);

}  // namespace placegraph
