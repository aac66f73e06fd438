#pragma once

#include <functional>
#include <string>

namespace placegraph {

// Where networks run. Whatever takes these throws kBadOption for threads or a device out of range.
struct RuntimeOptions {
  // For each large network; 0 is one for each core. The small ones always take one. OpenCV resizes
  // and decodes on as many as cv::setNumThreads allows, which holds for the whole process.
  int threads = 0;

  // "cpu", or one of ONNX Runtime's providers: "cuda", "cuda:1", "openvino", "coreml", "xnnpack",
  // "qnn" or "webgpu". What cannot run there runs on the CPU.
  std::string device = "cpu";

  // Optional. Called with a message on each such fallback.
  std::function<void(const std::string& message)> notify;
};

}  // namespace placegraph
