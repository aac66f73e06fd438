#include "engine/baselines/sign_model.hpp"
#include "engine/baselines/subway/pipeline.hpp"
#include "engine/perception/signs/baseline.hpp"

namespace placegraph::signs {

void placegraph_load_baseline(const SignOptions& options, Baseline& baseline) {
  const SignModel model = ChosenSignModel(options);
  baseline.crops = model.crops;
  if (!model.pipeline) return;
  baseline.read_frame = [pipeline = model.pipeline](const cv::Mat& frame) {
    return pipeline->Read(frame);
  };
}

}  // namespace placegraph::signs
