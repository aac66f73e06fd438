#include "engine/perception/signs/close_up.hpp"

#include <algorithm>

#include "engine/perception/signs/lines.hpp"

namespace placegraph::signs {

std::optional<Sign> ReadCloseUp(const cv::Mat& frame, const CropClassifier& pictograms,
                                std::vector<Sign>& signs) {
  constexpr double kLeastToReport = 0.7;
  const auto is_pictogram = [](const Sign& s) { return s.label != "number" && s.label != "arrow"; };
  if (std::ranges::any_of(signs, is_pictogram)) return std::nullopt;
  const Ranking ranking = pictograms.Classify(frame);
  // A user's model that cannot say `none` would see a sign in every frame.
  const auto none = std::ranges::find(ranking, kNone, &Classification::label);
  if (none == ranking.begin() || none == ranking.end()) return std::nullopt;
  const Sign whole = {.label = ranking[0].label,
                      .confidence = ranking[0].confidence,
                      .box = {0, 0, frame.cols, frame.rows},
                      .bearing = "ahead"};
  if (whole.confidence < kLeastToReport) return signs.empty() ? std::optional(whole) : std::nullopt;

  // An arrow in such a photograph is on that sign, and a number may be its letters misread.
  std::erase_if(signs,
                [&](const Sign& sign) { return sign.direction.empty() || !CanPoint(whole.label); });
  for (Sign& sign : signs) {
    sign = {whole.label,    std::min(whole.confidence, sign.confidence),
            whole.box,      sign.text,
            sign.direction, whole.bearing};
  }
  if (signs.empty()) signs.push_back(whole);
  return std::nullopt;
}

}  // namespace placegraph::signs
