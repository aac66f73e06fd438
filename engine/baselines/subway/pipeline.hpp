#pragma once

#include <optional>

#include "engine/baselines/subway/cascade.hpp"
#include "engine/baselines/subway/lines.hpp"
#include "engine/baselines/subway/recogniser.hpp"
#include "engine/perception/signs/crop_classifier.hpp"

namespace placegraph::signs::subway {

// An 8-bit BGR or grey image as grey.
cv::Mat1b Grey(const cv::Mat& image);

// The blob of a crop that shows one glyph, in either polarity.
std::optional<Blob> CroppedBlob(const cv::Mat1b& crop);

// The whole blobs in the windows that the cascade passes, each once, with boxes in the frame.
std::vector<Blob> CandidateBlobs(const Cascade& cascade, const cv::Mat1b& frame);

// The trained pipeline, from detection to verification.
class Pipeline : public CropClassifier {
 public:
  // `labels` are the recogniser's classes, so the last is "none".
  Pipeline(std::vector<std::string> labels, Cascade cascade, Recogniser recogniser);
  Pipeline(ByteReader& in, uint32_t version);
  void Write(ByteWriter& out) const;

  // The verified hybrid's answer is first, even if the SVM finds another likelier. Confidences are
  // the SVM's.
  Ranking Classify(const cv::Mat& crop) const override;

  // Nothing if the crop holds no blob.
  std::optional<ShapeScores> Score(const cv::Mat& crop) const;
  const std::string& Decide(const std::optional<ShapeScores>& scores, DecisionRule rule,
                            bool verify) const;

  // The glyphs in a whole frame as the verified hybrid names them. Those that it rejects are
  // kLetters, so that the O of a word, or a number with a digit missing, is not reported.
  std::vector<Glyph> Find(const cv::Mat& frame) const;

  // Those glyphs as numbers and arrows.
  std::vector<Sign> Read(const cv::Mat& frame) const;

 private:
  std::vector<std::string> labels_;
  Cascade cascade_;
  Recogniser recogniser_;
};

}  // namespace placegraph::signs::subway
