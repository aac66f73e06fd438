#include "engine/baselines/subway/pipeline.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "engine/baselines/learning/trainer.hpp"
#include "engine/image/boxes.hpp"
#include "engine/perception/signs/blocks.hpp"

namespace placegraph::signs::subway {
namespace {

// Low, so that a rejected blob never displaces a good reading of the same ink.
constexpr double kRejectedConfidence = 0.4;

}  // namespace

cv::Mat1b Grey(const cv::Mat& image) {
  if (image.channels() == 1) return image;
  cv::Mat1b grey;
  cv::cvtColor(image, grey, cv::COLOR_BGR2GRAY);
  return grey;
}

std::optional<Blob> CroppedBlob(const cv::Mat1b& crop) {
  return FindBlob(crop, GuessPolarity(crop));
}

std::vector<Blob> CandidateBlobs(const Cascade& cascade, const cv::Mat1b& frame) {
  std::vector<Blob> blobs;
  for (const Candidate& candidate : cascade.Detect(frame)) {
    const cv::Rect window = cv::Rect(candidate.window) & cv::Rect({}, frame.size());
    std::optional<Blob> blob = FindBlob(frame(window), candidate.polarity);
    if (!blob || blob->touches_edge) {
      if (const auto plate = WithoutSurroundings(frame(window), candidate.polarity))
        blob = FindBlob(*plate, candidate.polarity);
    }
    if (!blob || blob->touches_edge) continue;
    blob->box += cv::Point2f(window.tl());
    const auto same = [&](const Blob& known) { return Overlap(known.box, blob->box) > 0.7F; };
    if (std::ranges::none_of(blobs, same)) blobs.push_back(std::move(*blob));
  }
  return blobs;
}

Pipeline::Pipeline(std::vector<std::string> labels, Cascade cascade, Recogniser recogniser)
    : labels_(std::move(labels)),
      cascade_(std::move(cascade)),
      recogniser_(std::move(recogniser)) {}

Pipeline::Pipeline(ByteReader& in, uint32_t version)
    : labels_(ReadLabels(in)),
      cascade_(Cascade::Read(in)),
      recogniser_(in, labels_.size(), version) {}

void Pipeline::Write(ByteWriter& out) const {
  WriteLabels(labels_, out);
  cascade_.Write(out);
  recogniser_.Write(out);
}

std::optional<ShapeScores> Pipeline::Score(const cv::Mat& crop) const {
  const std::optional<Blob> blob = CroppedBlob(Grey(crop));
  if (!blob) return std::nullopt;
  return recogniser_.Score(Normalise(blob->mask));
}

const std::string& Pipeline::Decide(const std::optional<ShapeScores>& scores, DecisionRule rule,
                                    bool verify) const {
  return scores ? labels_[recogniser_.Decide(*scores, rule, verify)] : labels_.back();
}

Ranking Pipeline::Classify(const cv::Mat& crop) const {
  const std::optional<ShapeScores> scores = Score(crop);
  if (!scores) return {{labels_.back(), 1}};
  const std::vector<double>& probabilities = scores->probabilities;
  Ranking ranking = Rank(labels_, std::vector<float>(probabilities.begin(), probabilities.end()));
  const auto answer = std::ranges::find(ranking, Decide(scores, DecisionRule::kHybrid, true),
                                        &Classification::label);
  std::rotate(ranking.begin(), answer, answer + 1);
  return ranking;
}

std::vector<Glyph> Pipeline::Find(const cv::Mat& frame) const {
  std::vector<Glyph> glyphs;
  for (const Blob& blob : CandidateBlobs(cascade_, Grey(frame))) {
    const ShapeScores scores = recogniser_.Score(Normalise(blob.mask));
    const size_t label = recogniser_.Decide(scores, DecisionRule::kHybrid, true);
    const bool light = blob.polarity == Polarity::kLight;
    if (label == recogniser_.noise()) {
      glyphs.push_back({std::string(kLetters), kRejectedConfidence, blob.box, light});
    } else {
      glyphs.push_back({labels_[label], scores.probabilities[label], blob.box, light});
    }
  }
  return glyphs;
}

std::vector<Sign> Pipeline::Read(const cv::Mat& frame) const {
  std::vector<Sign> signs = ComposeSigns(Find(frame));
  for (Sign& sign : signs) sign.bearing = Bearing(sign.box.x + sign.box.width / 2.0, frame.cols);
  return signs;
}

}  // namespace placegraph::signs::subway
