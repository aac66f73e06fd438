#include "engine/perception/objects/object_model.hpp"

#include "engine/perception/objects/layouts.hpp"
#include "engine/perception/objects/model_input.hpp"

namespace placegraph::detection {

std::vector<Detection> ObjectModel::Detect(const cv::Mat& frame) const {
  const Scaling scaling = facts.family == Family::kRtDetr ? Scaling::kUnit : Scaling::kImageNet;
  const ModelInput input =
      facts.family == Family::kYolo
          ? ModelInput::Letterboxed(frame, session.input_shape())
          : ModelInput::Stretched(frame, session.input_shape(), usual_size(frame.size()), scaling);
  std::vector<Detection> detections;
  for (const RawDetection& raw : Decode(session.Run(input.blob()), facts,
                                        static_cast<int>(labels.size()), input.size(), min_score)) {
    // DETR has outputs for the ids that COCO skips.
    const std::string_view name = labels.Find(raw.id);
    if (!name.empty()) detections.push_back({std::string(name), raw.score, input.InFrame(raw.box)});
  }
  return detections;
}

}  // namespace placegraph::detection
