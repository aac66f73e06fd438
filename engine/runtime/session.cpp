#include "engine/runtime/session.hpp"

#include <fmt/ranges.h>
#include <onnxruntime_cxx_api.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <opencv2/core/utility.hpp>
#include <ranges>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace placegraph {
namespace {

// Never destroyed, so that it outlives a session in a user's static variable.
const Ort::Env& Environment() {
  static const Ort::Env* const kEnvironment = [] {
    // Newer releases start to send as the environment is made, and only this comes early enough.
    setenv("ORT_DISABLE_TELEMETRY", "1", /*replace=*/0);
    auto* environment = new Ort::Env(ORT_LOGGING_LEVEL_FATAL);
    environment->DisableTelemetryEvents();
    return environment;
  }();
  return *kEnvironment;
}

// Each as users name it, and as ONNX Runtime does.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kProviders = {
    {{"cpu", "CPU"},
     {"cuda", "CUDA"},
     {"openvino", "OpenVINO"},
     {"coreml", "CoreML"},
     {"xnnpack", "XNNPACK"},
     {"qnn", "QNN"},
     {"webgpu", "WebGPU"}}};

// The provider, and the number of its device.
std::pair<std::string, int> ParseDevice(std::string_view device) {
  const size_t colon = std::min(device.find(':'), device.size());
  const std::string name = BareLetters(device.substr(0, colon));
  const auto known = std::ranges::find(kProviders, name, [](auto each) { return each.first; });
  const std::string_view digits = colon < device.size() ? device.substr(colon + 1) : "0";
  uint8_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (known == kProviders.end() || error != std::errc() || end != digits.end() ||
      (number > 0 && name != "cuda")) {
    Fail(kBadOption, "there is no device \"{}\"; use {}, or cuda:N", device,
         fmt::join(std::views::keys(kProviders), ", "));
  }
  return {std::string(known->second), number};
}

Ort::SessionOptions Options(int threads, std::string_view device) {
  Environment();
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(threads);
  // An idle thread that spins takes its core from the next model.
  options.AddConfigEntry("session.intra_op.allow_spinning", "0");
  // A plan for each size of input would take memory, and saves no time.
  options.DisableMemPattern();
  const auto [provider, number] = ParseDevice(device);
  if (provider == "CUDA") {
    OrtCUDAProviderOptions cuda;
    cuda.device_id = number;
    // The default tries every algorithm anew for each width of a line of text.
    cuda.cudnn_conv_algo_search = OrtCudnnConvAlgoSearchHeuristic;
    options.AppendExecutionProvider_CUDA(cuda);
  } else if (provider != "CPU") {
    options.AppendExecutionProvider(provider);
  }
  return options;
}

// The runtime's own messages run to a page, and start with the paths of its sources.
std::string MessageTail(std::string_view message) {
  constexpr size_t kLongest = 200;
  message = Trim(message);
  return fmt::format("{}{}", message.size() > kLongest ? "..." : "",
                     message.substr(message.size() - std::min(message.size(), kLongest)));
}

[[noreturn]] void FailToLoad(std::string_view message) {
  if (message.find("ValidateOpsetForDomain") != std::string_view::npos ||
      message.find("IR version") != std::string_view::npos) {
    Fail(kDamaged, "its opset is too new for ONNX Runtime {}; export it with opset 22 or lower",
         Ort::GetVersionString());
  }
  Fail(kDamaged, "ONNX Runtime cannot load it: {}", MessageTail(message));
}

std::vector<const char*> Pointers(const std::vector<std::string>& names) {
  std::vector<const char*> pointers(names.size());
  std::ranges::transform(names, pointers.begin(), &std::string::c_str);
  return pointers;
}

constexpr ONNXTensorElementDataType kHalf = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16;

bool IsFloat(ONNXTensorElementDataType type) {
  return type == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT || type == kHalf;
}

Tensor ToTensor(const Ort::Value& output) {
  const auto info = output.GetTensorTypeAndShapeInfo();
  const size_t count = info.GetElementCount();
  if (info.GetElementType() != kHalf) {
    const float* values = output.GetTensorData<float>();
    return {info.GetShape(), {values, values + count}};
  }
  Tensor tensor = {info.GetShape(), std::vector<float>(count)};
  std::ranges::transform(std::span(output.GetTensorData<Ort::Float16_t>(), count),
                         tensor.values.begin(), &Ort::Float16_t::ToFloat);
  return tensor;
}

// `embedded` lies in the program's file, so the system reads it again if it is ever needed.
void ReleasePages(std::string_view embedded) {
  const auto page = static_cast<size_t>(getpagesize());
  void* first = const_cast<char*>(embedded.data());
  size_t size = embedded.size();
  if (std::align(page, page, first, size)) madvise(first, size / page * page, MADV_DONTNEED);
}

}  // namespace

struct Session::State {
  bool takes_halves = false;

  State(Ort::Session opened, bool is_builtin) : session(std::move(opened)) {
    for (size_t i = 0; i < session.GetInputCount(); ++i) {
      const Ort::TypeInfo type = session.GetInputTypeInfo(i);
      const auto tensor = type.GetTensorTypeAndShapeInfo();
      const Shape shape = tensor.GetShape();
      const bool floats = IsFloat(tensor.GetElementType());
      if (i == 0) takes_halves = tensor.GetElementType() == kHalf;
      inputs.emplace_back(session.GetInputNameAllocated(i, allocator).get());
      if (i == 0 && floats && shape.size() == 4 && shape[0] <= 1 && (is_builtin || shape[1] <= 3)) {
        image_shape = shape;
      } else if (i == 1 && inputs[i] == "pixel_mask" && shape.size() == 3) {
        mask_shape = shape;
      } else {
        Fail(kBadInput, "its input \"{}\" is not one image of 1 x 3 x H x W floats", inputs[i]);
      }
    }
    if (inputs.empty()) Fail(kBadInput, "it takes no image");
    for (size_t i = 0; i < session.GetOutputCount(); ++i) {
      const Ort::TypeInfo type = session.GetOutputTypeInfo(i);
      if (type.GetONNXType() != ONNX_TYPE_TENSOR) continue;
      const auto tensor = type.GetTensorTypeAndShapeInfo();
      if (!IsFloat(tensor.GetElementType())) continue;
      outputs.emplace_back(session.GetOutputNameAllocated(i, allocator).get());
      output_shapes.push_back(tensor.GetShape());
    }
    if (outputs.empty()) Fail(kBadInput, "it has no output of floats");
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

Runtime::Runtime(RuntimeOptions options) : options_(std::move(options)) {
  constexpr int kMaxThreads = 1024;
  if (options_.threads < 0 || options_.threads > kMaxThreads)
    Fail(kBadOption, "`threads` must be from 1 to {}, or 0 for every core", kMaxThreads);
  if (options_.threads == 0) options_.threads = cv::getNumberOfCPUs();
  const std::string provider = ParseDevice(options_.device).first;
  if (provider == "CPU") options_.device = "cpu";
  try {
    Options(1, options_.device);
  } catch (const Ort::Exception& error) {
    const auto is_provider = [&](const std::string& each) {
      return BareLetters(each).starts_with(BareLetters(provider));
    };
    const std::string cause = std::ranges::any_of(Ort::GetAvailableProviders(), is_provider)
                                  ? MessageTail(error.what())
                                  : "this ONNX Runtime was built without it";
    if (options_.notify)
      options_.notify(
          fmt::format("Running on the CPU, since {} cannot be used: {}.", options_.device, cause));
    options_.device = "cpu";
  }
}

template <typename Load>
Session Runtime::Open(bool is_builtin, Load load) const try {
  const auto open_on = [&](std::string_view device) {
    return Session(std::make_shared<Session::State>(
        load(Options(is_builtin ? 1 : options_.threads, device)), is_builtin));
  };
  try {
    return open_on(options_.device);
  } catch (const Ort::Exception& error) {
    if (options_.device == "cpu") throw;
    Session session = open_on("cpu");
    if (options_.notify)
      options_.notify(fmt::format("Running a network on the CPU, since {} refused it: {}.",
                                  options_.device, MessageTail(error.what())));
    return session;
  }
} catch (const Ort::Exception& error) {
  FailToLoad(error.what());
}

Session Runtime::WithWeights(std::string_view onnx, const std::filesystem::path& folder,
                             bool packs) const {
  return Open(false, [&](Ort::SessionOptions options) {
    options.AddConfigEntry("session.model_external_initializers_file_folder_path", folder.c_str());
    options.AddConfigEntry("session.disable_prepacking", packs ? "0" : "1");
    return Ort::Session(Environment(), onnx.data(), onnx.size(), options);
  });
}

Session Runtime::Builtin(std::string_view onnx) const {
  Session session = Open(true, [&](Ort::SessionOptions options) {
    // Each network's arena would keep its own peak, though they run one after another.
    options.DisableCpuMemArena();
    return Ort::Session(Environment(), onnx.data(), onnx.size(), options);
  });
  ReleasePages(onnx);
  return session;
}

Session Runtime::FromFile(const std::filesystem::path& path) const {
  return Open(false, [&](const Ort::SessionOptions& options) {
    return Ort::Session(Environment(), path.c_str(), options);
  });
}

const Shape& Session::input_shape() const { return state_->image_shape; }
const std::vector<Shape>& Session::output_shapes() const { return state_->output_shapes; }

const std::vector<std::string>& Session::output_names() const { return state_->outputs; }

std::string Session::Metadata(const char* key) const {
  const auto value =
      state_->session.GetModelMetadata().LookupCustomMetadataMapAllocated(key, state_->allocator);
  return value ? value.get() : "";
}

float Session::Number(const char* key) const {
  const std::string text = Metadata(key);
  float number = NAN;
  std::from_chars(text.data(), text.data() + text.size(), number);
  if (!std::isfinite(number)) Fail(kDamaged, "its metadata has no number \"{}\"", key);
  return number;
}

std::vector<Tensor> Session::Run(const cv::Mat& blob) const try {
  const Shape shape(blob.size.p, blob.size.p + blob.dims);
  std::vector<Ort::Value> inputs;
  cv::Mat given = blob;
  if (state_->takes_halves) blob.convertTo(given, CV_16F);
  inputs.push_back(Ort::Value::CreateTensor(
      state_->allocator.GetInfo(), given.data, given.total() * given.elemSize(), shape.data(),
      shape.size(), state_->takes_halves ? kHalf : ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT));
  if (!state_->mask_shape.empty()) inputs.push_back(state_->FullMask(shape));
  std::vector<Tensor> tensors;
  for (const Ort::Value& output : state_->session.Run(
           Ort::RunOptions(), Pointers(state_->inputs).data(), inputs.data(), inputs.size(),
           Pointers(state_->outputs).data(), state_->outputs.size())) {
    tensors.push_back(ToTensor(output));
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
