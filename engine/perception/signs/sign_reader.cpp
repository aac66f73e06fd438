#include "engine/image/image.hpp"
#include "engine/perception/signs/baseline.hpp"
#include "engine/perception/signs/frame_reader.hpp"
#include "engine/perception/signs/glyph_network.hpp"
#include "graph/base/fail.hpp"
#include "graph/names/sign_name.hpp"
#include "placegraph/signs.hpp"

namespace placegraph {

struct SignReader::Models {
  signs::GlyphClassifier glyphs;
  signs::FrameReader frames;
  signs::Baseline baseline;
};

SignReader::SignReader(const SignOptions& options) {
  auto models = std::make_shared<Models>();
  if (!options.sign_model.empty() || options.method == Method::kPaper) {
    if (signs::placegraph_load_baseline == nullptr) {
      Fail(kNotFound, "for a sign model or the paper's method, link placegraph::baselines");
    }
    signs::placegraph_load_baseline(options, models->baseline);
  }
  models_ = std::move(models);
}

Classification SignReader::Classify(const ImageView& crop) const { return Rank(crop).front(); }

Classification SignReader::ClassifyGlyph(const ImageView& crop) const {
  return RankGlyph(crop).front();
}

std::vector<Classification> SignReader::Rank(const ImageView& crop) const {
  const auto& own = models_->baseline.crops;
  return own ? own->Classify(ToMat(crop)) : models_->frames.RankCrop(ToMat(crop));
}

std::vector<Classification> SignReader::RankGlyph(const ImageView& crop) const {
  const auto& own = models_->baseline.crops;
  return own ? own->Classify(ToMat(crop)) : models_->glyphs.Classify(ToMat(crop));
}

std::vector<Sign> SignReader::Read(const ImageView& frame) const { return Read(frame, {}); }

std::vector<Sign> SignReader::Read(const ImageView& frame, const signs::Effort& effort) const {
  const cv::Mat pixels = ToMat(frame);
  if (models_->baseline.read_frame) return models_->baseline.read_frame(pixels);
  return models_->frames.Read(pixels, effort, models_->baseline.crops.get());
}

Object ToObject(const Sign& sign) {
  // A name cannot say that an arrow may have been missed, and would then say "here".
  const bool is_in_doubt = sign.may_point && sign.direction.empty();
  return {.name = SignName(sign), .score = is_in_doubt ? 0 : static_cast<float>(sign.confidence)};
}

}  // namespace placegraph
