#include "engine/image/image.hpp"
#include "engine/perception/signs/frame_reader.hpp"
#include "engine/perception/signs/glyph_network.hpp"
#include "graph/signs/sign_name.hpp"
#include "placegraph/signs.hpp"

namespace placegraph {

struct SignReader::Models {
  signs::GlyphClassifier glyphs;
  signs::FrameReader frames;
};

SignReader::SignReader(const SignOptions& options) {
  const Runtime runtime(options.runtime);
  models_.reset(new Models{signs::GlyphClassifier(runtime), {options, runtime}});
}

Classification SignReader::Classify(const ImageView& crop) const { return Rank(crop).front(); }

Classification SignReader::ClassifyGlyph(const ImageView& crop) const {
  return RankGlyph(crop).front();
}

std::vector<Classification> SignReader::Rank(const ImageView& crop) const {
  return models_->frames.RankCrop(ToMat(crop));
}

std::vector<Classification> SignReader::RankGlyph(const ImageView& crop) const {
  const signs::CropClassifier* own = models_->frames.own_classifier();
  return own ? own->Classify(ToMat(crop)) : models_->glyphs.Classify(ToMat(crop));
}

std::vector<Sign> SignReader::Read(const ImageView& frame) const {
  return models_->frames.Read(ToMat(frame));
}

Object ToObject(const Sign& sign) {
  // A name cannot say that an arrow may have been missed, or that its words close the way.
  const bool is_lost =
      (sign.may_point && sign.direction.empty()) ||
      (!IsHazard(sign.label) && Interpret(sign).status != SignMeaning::Status::kOpen);
  return {.name = SignName(sign), .score = is_lost ? 0 : static_cast<float>(sign.confidence)};
}

}  // namespace placegraph
