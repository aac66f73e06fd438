#include "engine/baselines/subway/trainer.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "engine/baselines/subway/boosting.hpp"
#include "engine/baselines/subway/pipeline.hpp"
#include "engine/image/image.hpp"

namespace placegraph::signs::subway {
namespace {

constexpr double kMaxGlyphSide = 112;
constexpr double kMaxBackgroundSide = 640;
constexpr size_t kGlyphsPerAddedNoise = 8;

cv::Mat1b Shrunk(const cv::Mat1b& image, double longest) {
  const double scale = longest / std::max(image.cols, image.rows);
  if (scale >= 1) return image.clone();
  return Resize(image, {cvCeil(image.cols * scale), cvCeil(image.rows * scale)});
}

// Adds noise of the two kinds that the recogniser will meet: the cascade's false candidates, and
// crops of nothing in particular. Up to `count` of each.
void AddNoise(const Cascade& cascade, std::span<const cv::Mat1b> backgrounds, size_t count,
              uint32_t label, std::vector<Example>& examples) {
  std::vector<Example> candidates;
  std::vector<Example> crops;
  cv::RNG random(1);
  for (uint32_t group = UINT32_MAX; const cv::Mat1b& image : backgrounds) {
    for (const Blob& blob : CandidateBlobs(cascade, image)) {
      candidates.push_back({Normalise(blob.mask), label, group});
    }
    const int shorter = std::min(image.cols, image.rows);
    for (int i = 0; i < shorter / (4 * kWindowSide); ++i) {
      const int side = random.uniform(2 * kWindowSide, shorter);
      const int x = random.uniform(0, image.cols - side);
      const int y = random.uniform(0, image.rows - side);
      if (const std::optional<Blob> blob = CroppedBlob(image(cv::Rect(x, y, side, side)))) {
        crops.push_back({Normalise(blob->mask), label, group});
      }
    }
    --group;
  }
  for (const std::vector<Example>* pool : {&candidates, &crops}) {
    const size_t taken = std::min(count, pool->size());
    for (size_t i = 0; i < taken; ++i) examples.push_back((*pool)[i * pool->size() / taken]);
  }
}

class PipelineTrainer : public Trainer {
 public:
  PipelineTrainer(std::vector<std::string> labels, Progress progress)
      : labels_(std::move(labels)), progress_(std::move(progress)) {
    if (std::ranges::count(labels_, kNone) == 0) FailWithoutNoise();
  }

  void Add(const cv::Mat& image, uint32_t label, uint32_t group) override {
    const double longest = labels_[label] == kNone ? kMaxBackgroundSide : kMaxGlyphSide;
    images_.push_back({Shrunk(Grey(image), longest), label, group});
  }

  void Fit(std::span<const size_t> images) override {
    std::vector<cv::Mat1b> glyphs;
    std::vector<cv::Mat1b> backgrounds;
    std::vector<Example> examples;
    for (const size_t i : images) {
      const auto& [image, label, group] = images_[i];
      const std::optional<Blob> blob = CroppedBlob(image);
      if (blob) examples.push_back({Normalise(blob->mask), label, group});
      if (labels_[label] == kNone) {
        backgrounds.push_back(image);
      } else if (blob) {
        glyphs.push_back(blob->mask);
      }
    }
    if (backgrounds.empty()) FailWithoutNoise();
    if (glyphs.empty()) Fail(kBadInput, "no training image shows a glyph that stands out");
    std::vector<std::string> classes = Renumber(examples);
    Cascade cascade = TrainCascade(glyphs, backgrounds, progress_);
    if (progress_) progress_("Collecting false candidates", 0, 0);
    AddNoise(cascade, backgrounds, glyphs.size() / kGlyphsPerAddedNoise, classes.size() - 1,
             examples);
    Recogniser recogniser(examples, classes.size(), {}, progress_);
    pipeline_.emplace(std::move(classes), std::move(cascade), std::move(recogniser));
  }

  Ranking Classify(size_t image) const override {
    return pipeline_->Classify(images_[image].pixels);
  }

  void Write(ByteWriter& out) const override { pipeline_->Write(out); }

 private:
  struct Image {
    cv::Mat1b pixels;
    uint32_t label;
    uint32_t group;
  };

  [[noreturn]] static void FailWithoutNoise() {
    Fail(kBadInput,
         "the paper method also needs training images labelled none, such as photographs "
         "without signs");
  }

  // Numbers the classes that have examples, then "none", and returns their names.
  std::vector<std::string> Renumber(std::vector<Example>& examples) const {
    std::vector<std::string> classes;
    for (uint32_t label = 0; label < labels_.size(); ++label) {
      if (labels_[label] != kNone && std::ranges::count(examples, label, &Example::label) > 0) {
        classes.push_back(labels_[label]);
      }
    }
    classes.emplace_back(kNone);
    for (Example& example : examples) {
      example.label = std::ranges::find(classes, labels_[example.label]) - classes.begin();
    }
    return classes;
  }

  std::vector<std::string> labels_;
  Progress progress_;
  std::vector<Image> images_;
  std::optional<Pipeline> pipeline_;
};

}  // namespace

std::unique_ptr<Trainer> MakeTrainer(std::vector<std::string> labels, Progress progress) {
  return std::make_unique<PipelineTrainer>(std::move(labels), std::move(progress));
}

}  // namespace placegraph::signs::subway
