#include "engine/vision/onnx_model.hpp"

#include "graph/fail.hpp"

#ifdef PLACEGRAPH_ONNXRUNTIME

#include <dlfcn.h>

#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

#include <algorithm>

namespace placegraph::vision {
namespace {

// Loaded only when it is needed, so that the same program runs where it is not installed.
Ort::Env StartRuntime() {
  void* library = dlopen(PLACEGRAPH_ONNXRUNTIME, RTLD_NOW);
  if (!library) library = dlopen("libonnxruntime.so.1", RTLD_NOW);
  if (!library)
    Fail(kNotFound, "a detector needs ONNX Runtime (see docs/vision.md): {}", dlerror());
  const auto base = reinterpret_cast<decltype(&OrtGetApiBase)>(dlsym(library, "OrtGetApiBase"));
  const OrtApi* api = base ? base()->GetApi(ORT_API_VERSION) : nullptr;
  if (!api) Fail(kNotFound, "a detector needs ONNX Runtime 1.{} or later", ORT_API_VERSION);
  Ort::InitApi(api);
  Ort::Env environment(ORT_LOGGING_LEVEL_FATAL);
  environment.DisableTelemetryEvents();
  return environment;
}

class RuntimeModel : public OnnxModel {
 public:
  RuntimeModel(const Ort::Env& environment, const std::filesystem::path& path)
      : session_(environment, path.c_str(), Ort::SessionOptions()) {
    for (size_t i = 0; i < session_.GetInputCount(); ++i) {
      const Ort::TypeInfo type = session_.GetInputTypeInfo(i);
      const auto tensor = type.GetTensorTypeAndShapeInfo();
      const Shape shape = tensor.GetShape();
      const bool floats = tensor.GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
      inputs_.emplace_back(session_.GetInputNameAllocated(i, allocator_).get());
      if (i == 0 && floats && shape.size() == 4 && shape[0] <= 1 && shape[1] <= 3) {
        image_shape_ = shape;
      } else if (i == 1 && inputs_[i] == "pixel_mask" && shape.size() == 3) {
        mask_shape_ = shape;
      } else {
        Fail(kBadInput, "its input \"{}\" is not one image of 1 x 3 x H x W 32-bit floats",
             inputs_[i]);
      }
    }
    if (inputs_.empty()) Fail(kBadInput, "it takes no image");
    for (size_t i = 0; i < session_.GetOutputCount(); ++i) {
      const Ort::TypeInfo type = session_.GetOutputTypeInfo(i);
      if (type.GetONNXType() != ONNX_TYPE_TENSOR) continue;
      const auto tensor = type.GetTensorTypeAndShapeInfo();
      if (tensor.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) continue;
      outputs_.emplace_back(session_.GetOutputNameAllocated(i, allocator_).get());
      output_shapes_.push_back(tensor.GetShape());
    }
    if (outputs_.empty()) Fail(kBadInput, "it has no output of 32-bit floats");
  }

  Shape InputShape() const override { return image_shape_; }
  std::vector<Shape> OutputShapes() const override { return output_shapes_; }

  std::string Metadata(const char* key) const override {
    const auto value =
        session_.GetModelMetadata().LookupCustomMetadataMapAllocated(key, allocator_);
    return value ? value.get() : "";
  }

  std::vector<Tensor> Run(const cv::Mat& blob) const override try {
    const Shape shape = {1, 3, blob.size[2], blob.size[3]};
    std::vector<Ort::Value> inputs;
    inputs.push_back(Ort::Value::CreateTensor(allocator_.GetInfo(),
                                              const_cast<float*>(blob.ptr<float>()), blob.total(),
                                              shape.data(), shape.size()));
    if (!mask_shape_.empty()) inputs.push_back(FullMask(shape));
    std::vector<Tensor> tensors;
    for (const Ort::Value& output :
         session_.Run(Ort::RunOptions(), Pointers(inputs_).data(), inputs.data(), inputs.size(),
                      Pointers(outputs_).data(), outputs_.size())) {
      const auto info = output.GetTensorTypeAndShapeInfo();
      const float* values = output.GetTensorData<float>();
      tensors.push_back({info.GetShape(), {values, values + info.GetElementCount()}});
    }
    return tensors;
  } catch (const Ort::Exception& error) {
    Fail(kDamaged, "ONNX Runtime cannot run it: {}", error.what());
  }

 private:
  static std::vector<const char*> Pointers(const std::vector<std::string>& names) {
    std::vector<const char*> pointers(names.size());
    std::ranges::transform(names, pointers.begin(), &std::string::c_str);
    return pointers;
  }

  // Exports from Transformers ask which pixels are padding. None are.
  Ort::Value FullMask(const Shape& image) const {
    const Shape shape = {1, mask_shape_[1] > 0 ? mask_shape_[1] : image[2],
                         mask_shape_[2] > 0 ? mask_shape_[2] : image[3]};
    Ort::Value mask = Ort::Value::CreateTensor<int64_t>(allocator_, shape.data(), shape.size());
    std::fill_n(mask.GetTensorMutableData<int64_t>(), shape[1] * shape[2], 1);
    return mask;
  }

  mutable Ort::Session session_;  // Run() is safe from any thread, though not const.
  Ort::AllocatorWithDefaultOptions allocator_;
  std::vector<std::string> inputs_, outputs_;
  Shape image_shape_, mask_shape_;
  std::vector<Shape> output_shapes_;
};

}  // namespace

std::unique_ptr<const OnnxModel> OpenOnnxModel(const std::filesystem::path& path) try {
  static const Ort::Env kEnvironment = StartRuntime();
  return std::make_unique<RuntimeModel>(kEnvironment, path);
} catch (const Ort::Exception& error) {
  Fail(kDamaged, "ONNX Runtime cannot load it: {}", error.what());
}

}  // namespace placegraph::vision

#else

std::unique_ptr<const placegraph::vision::OnnxModel> placegraph::vision::OpenOnnxModel(
    const std::filesystem::path& /*path*/) {
  Fail(kNotFound, "a detector needs ONNX Runtime, which this build lacks: run `./dev onnxruntime`");
}

#endif
