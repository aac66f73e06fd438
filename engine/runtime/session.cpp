#include "engine/runtime/session.hpp"

#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <cmath>
#include <opencv2/core/utility.hpp>

#include "graph/base/fail.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace placegraph {
namespace {

// Never destroyed, so that it outlives a session in a user's static variable.
const Ort::Env& Environment() {
  static const Ort::Env* const kEnvironment = [] {
    auto* environment = new Ort::Env(ORT_LOGGING_LEVEL_FATAL);
    environment->DisableTelemetryEvents();
    return environment;
  }();
  return *kEnvironment;
}

Ort::SessionOptions Options(int threads) {
  Environment();
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(threads);
  // An idle thread that spins takes its core from the next model.
  options.AddConfigEntry("session.intra_op.allow_spinning", "0");
  // A plan for each size of input would take memory, and saves no time.
  options.DisableMemPattern();
  return options;
}

// The runtime's own messages run to a page, with the paths of its sources.
[[noreturn]] void FailToLoad(std::string_view message) {
  if (message.find("ValidateOpsetForDomain") != std::string_view::npos ||
      message.find("IR version") != std::string_view::npos) {
    Fail(kDamaged, "its opset is too new for ONNX Runtime {}; export it with opset 22 or lower",
         Ort::GetVersionString());
  }
  constexpr size_t kLongest = 200;
  Fail(kDamaged, "ONNX Runtime cannot load it: {}{}", message.size() > kLongest ? "..." : "",
       message.substr(message.size() - std::min(message.size(), kLongest)));
}

std::vector<const char*> Pointers(const std::vector<std::string>& names) {
  std::vector<const char*> pointers(names.size());
  std::ranges::transform(names, pointers.begin(), &std::string::c_str);
  return pointers;
}

}  // namespace

struct Session::State {
  explicit State(Ort::Session opened, bool is_own = false) : session(std::move(opened)) {
    for (size_t i = 0; i < session.GetInputCount(); ++i) {
      const Ort::TypeInfo type = session.GetInputTypeInfo(i);
      const auto tensor = type.GetTensorTypeAndShapeInfo();
      const Shape shape = tensor.GetShape();
      const bool floats = tensor.GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
      inputs.emplace_back(session.GetInputNameAllocated(i, allocator).get());
      if (i == 0 && floats && shape.size() == 4 && shape[0] <= 1 && (is_own || shape[1] <= 3)) {
        image_shape = shape;
      } else if (i == 1 && inputs[i] == "pixel_mask" && shape.size() == 3) {
        mask_shape = shape;
      } else {
        Fail(kBadInput, "its input \"{}\" is not one image of 1 x 3 x H x W 32-bit floats",
             inputs[i]);
      }
    }
    if (inputs.empty()) Fail(kBadInput, "it takes no image");
    for (size_t i = 0; i < session.GetOutputCount(); ++i) {
      const Ort::TypeInfo type = session.GetOutputTypeInfo(i);
      if (type.GetONNXType() != ONNX_TYPE_TENSOR) continue;
      const auto tensor = type.GetTensorTypeAndShapeInfo();
      if (tensor.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) continue;
      outputs.emplace_back(session.GetOutputNameAllocated(i, allocator).get());
      output_shapes.push_back(tensor.GetShape());
    }
    if (outputs.empty()) Fail(kBadInput, "it has no output of 32-bit floats");
#ifdef __GLIBC__
    // Loading copies the weights several times, and glibc would keep all that memory.
    malloc_trim(0);
#endif
  }

  // Exports from Transformers ask which pixels are padding. None are.
  Ort::Value FullMask(const Shape& image) const {
    const Shape shape = {1, mask_shape[1] > 0 ? mask_shape[1] : image[2],
                         mask_shape[2] > 0 ? mask_shape[2] : image[3]};
    Ort::Value mask = Ort::Value::CreateTensor<int64_t>(allocator, shape.data(), shape.size());
    std::fill_n(mask.GetTensorMutableData<int64_t>(), shape[1] * shape[2], 1);
    return mask;
  }

  Ort::Session session;  // Run() is safe from any thread, though not const.
  Ort::AllocatorWithDefaultOptions allocator;
  std::vector<std::string> inputs, outputs;
  Shape image_shape, mask_shape;
  std::vector<Shape> output_shapes;
};

Session Session::Builtin(std::string_view onnx) try {
  return Session(std::make_shared<State>(
      Ort::Session(Environment(), onnx.data(), onnx.size(), Options(1)), /*is_own=*/true));
} catch (const Ort::Exception& error) {
  FailToLoad(error.what());
}

Session Session::WithWeights(std::string_view onnx, const std::string& name,
                             std::string& weights) try {
  Ort::SessionOptions options = Options(cv::getNumThreads());
  options.AddExternalInitializersFromFilesInMemory({name}, {weights.data()}, {weights.size()});
  return Session(
      std::make_shared<State>(Ort::Session(Environment(), onnx.data(), onnx.size(), options)));
} catch (const Ort::Exception& error) {
  FailToLoad(error.what());
}

Session Session::FromBytes(std::string_view onnx) try {
  return Session(std::make_shared<State>(
      Ort::Session(Environment(), onnx.data(), onnx.size(), Options(cv::getNumThreads()))));
} catch (const Ort::Exception& error) {
  FailToLoad(error.what());
}

Session Session::FromFile(const std::filesystem::path& path) try {
  return Session(std::make_shared<State>(
      Ort::Session(Environment(), path.c_str(), Options(cv::getNumThreads()))));
} catch (const Ort::Exception& error) {
  FailToLoad(error.what());
}

const Shape& Session::input_shape() const { return state_->image_shape; }
const std::vector<Shape>& Session::output_shapes() const { return state_->output_shapes; }

const std::vector<std::string>& Session::output_names() const { return state_->outputs; }

std::string Session::Metadata(const char* key) const {
  const auto value =
      state_->session.GetModelMetadata().LookupCustomMetadataMapAllocated(key, state_->allocator);
  return value ? value.get() : "";
}

std::vector<Tensor> Session::Run(const cv::Mat& blob) const try {
  const Shape shape(blob.size.p, blob.size.p + blob.dims);
  std::vector<Ort::Value> inputs;
  inputs.push_back(Ort::Value::CreateTensor(state_->allocator.GetInfo(),
                                            const_cast<float*>(blob.ptr<float>()), blob.total(),
                                            shape.data(), shape.size()));
  if (!state_->mask_shape.empty()) inputs.push_back(state_->FullMask(shape));
  std::vector<Tensor> tensors;
  for (const Ort::Value& output : state_->session.Run(
           Ort::RunOptions(), Pointers(state_->inputs).data(), inputs.data(), inputs.size(),
           Pointers(state_->outputs).data(), state_->outputs.size())) {
    const auto info = output.GetTensorTypeAndShapeInfo();
    const float* values = output.GetTensorData<float>();
    tensors.push_back({info.GetShape(), {values, values + info.GetElementCount()}});
  }
  return tensors;
} catch (const Ort::Exception& error) {
  Fail(kDamaged, "ONNX Runtime cannot run it: {}", error.what());
}

std::vector<float> Softmax(std::span<const float> logits) {
  const float largest = std::ranges::max(logits);
  std::vector<float> shares;
  float sum = 0;
  for (const float logit : logits) sum += shares.emplace_back(std::exp(logit - largest));
  for (float& share : shares) share /= sum;
  return shares;
}

}  // namespace placegraph
