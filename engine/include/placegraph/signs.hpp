#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "placegraph/answer.hpp"
#include "placegraph/error.hpp"
#include "placegraph/image.hpp"
#include "placegraph/observation.hpp"
#include "placegraph/runtime.hpp"

// Every call here fails by throwing placegraph::Error. None prints or exits, and none keeps a
// reference to its arguments.
namespace placegraph {

// What a cropped image shows.
struct Classification {
  std::string label;      // "none" if it is nothing that the model knows.
  double confidence = 0;  // The chance that `label` is right.
};

// A sign model or the paper's method needs the program to link placegraph::baselines.
struct SignOptions {
  std::filesystem::path sign_model;  // From TrainSigns(). Empty for the built-in ones.
  Method method = Method::kLearned;  // kPaper is the pipeline of Lee et al. 2012.
  RuntimeOptions runtime;
};

// Recognises signs in images. Any number of threads may use one, and copies share their models.
// Each call throws kBadInput for an image that is empty, inconsistent or past kMaxImagePixels.
class SignReader {
 public:
  // Throws kNotFound or kDamaged for a model that it cannot read.
  explicit SignReader(const SignOptions& options = {});

  // One cropped pictogram: "men_toilet", "women_toilet", "accessibility", "exit", "no_smoking",
  // "wifi", "toilet", "lift", "stairs", "escalator", "no_entry", "fire_equipment", "wet_floor" or
  // "none".
  Classification Classify(const ImageView& crop) const;

  // One cropped digit or arrow: "0" to "9", a direction, or "none".
  Classification ClassifyGlyph(const ImageView& crop) const;

  // What Classify and ClassifyGlyph answer, followed by the other labels, the likeliest first.
  std::vector<Classification> Rank(const ImageView& crop) const;
  std::vector<Classification> RankGlyph(const ImageView& crop) const;

  // Every sign in a whole frame or a close-up, from top to bottom. One with several arrows is
  // listed for each. This uses only what is compiled in; ImageEngine::ReadSigns reads more.
  std::vector<Sign> Read(const ImageView& frame) const;

 private:
  struct Models;

  std::shared_ptr<const Models> models_;
};

// The sign as it would be typed among objects: "sign:exit#3@left", scored by its confidence.
Object ToObject(const Sign& sign);

}  // namespace placegraph
