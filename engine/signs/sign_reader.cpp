#include "engine/signs/crop_classifier.hpp"
#include "engine/signs/frame_reader.hpp"
#include "engine/signs/image.hpp"
#include "engine/signs/pictogram_network.hpp"
#include "engine/signs/sign_model.hpp"
#include "engine/signs/subway/pipeline.hpp"
#include "graph/fail.hpp"
#include "graph/sign_name.hpp"
#include "placegraph/signs.hpp"

namespace placegraph {
namespace {

signs::Ranking RankWith(const signs::CropClassifier* classifier, const ImageView& crop) {
  if (!classifier) Fail(kNotFound, "this build has no model for that");
  return classifier->Classify(signs::ToMat(crop));
}

}  // namespace

struct SignReader::Models {
  std::shared_ptr<const signs::CropClassifier> pictograms;

  std::shared_ptr<const signs::CropClassifier> glyphs;

  signs::SignModel chosen;
  signs::FrameReader frames;
};

SignReader::SignReader(const SignOptions& options) {
  auto models = std::make_shared<Models>();

  // Pictograms.
  models->pictograms = std::make_shared<signs::PictogramNetwork>();

  // Glyphs.
  models->glyphs = std::make_shared<signs::GlyphClassifier>();

  // What the options put in their place.
  models->chosen = signs::ChosenSignModel(options);

  models_ = std::move(models);
}

Classification SignReader::Classify(const ImageView& crop) const { return Rank(crop).front(); }

Classification SignReader::ClassifyGlyph(const ImageView& crop) const {
  return RankGlyph(crop).front();
}

std::vector<Classification> SignReader::Rank(const ImageView& crop) const {
  return RankWith((models_->chosen.crops ? models_->chosen.crops : models_->pictograms).get(),
                  crop);
}

std::vector<Classification> SignReader::RankGlyph(const ImageView& crop) const {
  return RankWith((models_->chosen.crops ? models_->chosen.crops : models_->glyphs).get(), crop);
}

std::vector<Sign> SignReader::Read(const ImageView& frame) const {
  if (models_->chosen.pipeline) return models_->chosen.pipeline->Read(signs::ToMat(frame));
  const auto& pictograms = models_->chosen.crops ? models_->chosen.crops : models_->pictograms;
  return models_->frames.Read(signs::ToMat(frame), *pictograms);
}

Object ToObject(const Sign& sign) {
  return {.name = SignName{sign.label, sign.text, sign.direction}.ToString(),
          .score = static_cast<float>(sign.confidence)};
}

}  // namespace placegraph
