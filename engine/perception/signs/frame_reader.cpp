#include "engine/perception/signs/frame_reader.hpp"

#include <algorithm>

#include "engine/image/boxes.hpp"
#include "engine/perception/signs/blocks.hpp"
#include "graph/base/fail.hpp"

namespace placegraph::signs {

FrameReader::FrameReader(const SignOptions& options, const Runtime& runtime)
    : items_(runtime), layout_(runtime) {
  if (options.sign_model.empty() && options.method != Method::kPaper) return;
  if (placegraph_load_baseline == nullptr)
    Fail(kNotFound, "for a sign model or the paper's method, link placegraph::baselines");
  placegraph_load_baseline(options, baseline_);
}

Ranking FrameReader::RankCrop(const cv::Mat& crop) const {
  constexpr double kSure = 0.97, kOddsOfCaption = 50;
  if (baseline_.crops) return baseline_.crops->Classify(crop);
  Ranking ranking = items_.pictograms().Classify(crop);
  if (ranking[0].confidence >= kSure) return ranking;
  for (const Sign& sign : Read(crop)) {
    for (Classification& each : ranking) {
      if (!sign.words.empty() && JointLabel(sign.label, each.label))
        each.confidence *= kOddsOfCaption;
    }
  }
  double total = 0;
  for (const Classification& each : ranking) total += each.confidence;
  for (Classification& each : ranking) each.confidence /= total;
  std::ranges::stable_sort(ranking, std::greater(), &Classification::confidence);
  return ranking;
}

std::vector<Sign> FrameReader::Read(const cv::Mat& frame, const Effort& effort) const {
  if (baseline_.read_frame) return baseline_.read_frame(frame);
  const Candidates found = items_.Read(frame, effort, own_classifier());
  std::vector<Sign> signs = ToSigns(found, layout_.Run(found));
  for (Sign& sign : signs) sign.box = ToBox(ToRect(sign.box) & cv::Rect({}, frame.size()));
  return signs;
}

}  // namespace placegraph::signs
