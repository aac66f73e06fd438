#include "engine/perception/signs/frame_reader.hpp"

#include <algorithm>

#include "engine/image/boxes.hpp"
#include "engine/perception/signs/blocks.hpp"
#include "graph/base/fail.hpp"
#include "placegraph/sign_meaning.hpp"

namespace placegraph::signs {
namespace {

// Words tell that there is a sign, and whose toilet it is. They never overrule another symbol.
bool IsSettledByCaption(const std::string& seen, const std::string& written) {
  return seen == kNone || (seen == "men_toilet" && written == "women_toilet") ||
         (seen == "women_toilet" && written == "men_toilet");
}

}  // namespace

FrameReader::FrameReader(const SignOptions& options, const Runtime& runtime)
    : items_(runtime), layout_(runtime) {
  if (options.sign_model.empty() && options.method != Method::kPaper) return;
  if (placegraph_load_baseline == nullptr)
    Fail(kNotFound, "for a sign model or the paper's method, link placegraph::baselines");
  placegraph_load_baseline(options, baseline_);
}

Ranking FrameReader::RankCrop(const cv::Mat& crop) const {
  constexpr double kSure = 0.97;
  if (baseline_.crops) return baseline_.crops->Classify(crop);
  Ranking ranking = items_.pictograms().Classify(crop);
  // To the network, words alone are `none`.
  if (ranking[0].confidence >= kSure && ranking[0].label != kNone) return ranking;
  for (const Sign& sign : Read(crop)) {
    const auto written = std::ranges::find(ranking, sign.label, &Classification::label);
    if (sign.words.empty() || written == ranking.end() ||
        Interpret(sign).status == SignMeaning::Status::kClosed)
      continue;
    for (Classification& each : ranking) {
      if (!IsSettledByCaption(each.label, sign.label)) continue;
      written->confidence += each.confidence * sign.confidence;
      each.confidence *= 1 - sign.confidence;
    }
  }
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
