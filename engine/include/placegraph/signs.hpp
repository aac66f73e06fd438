#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "placegraph/answer.hpp"
#include "placegraph/error.hpp"
#include "placegraph/observation.hpp"

// Every call here fails by throwing placegraph::Error. None prints or exits, and none keeps a
// reference to its arguments.
namespace placegraph {

inline constexpr int64_t kMaxImagePixels = 128'000'000;

// An upright image of one byte a channel. The caller owns the pixels, which are only read, and
// only during the call.
struct ImageView {
  enum class Format { kGrey, kRgb, kBgr };

  const uint8_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  size_t stride = 0;  // Bytes from one row to the next; 0 if there is no gap between rows.
  Format format = Format::kRgb;
};

// What a cropped image shows.
struct Classification {
  std::string label;      // "none" if it is nothing that the model knows.
  double confidence = 0;  // The chance that `label` is right.
};

// A sign in a frame.
struct Sign {
  // In pixels, from the frame's top left corner.
  struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Box&) const = default;
  };

  std::string label;  // A pictogram such as "exit", or "number", or "arrow" for one on its own.
  double confidence = 0;
  Box box;
  std::string text;       // Its number, such as "210". May be empty.
  std::string direction;  // Where it points: "up", "up_right" and so on. Empty without an arrow.
  std::string bearing;    // Where it hangs in the frame: "left", "ahead" or "right".

  bool operator==(const Sign&) const = default;
};

struct SignOptions {
  std::filesystem::path sign_model;  // From `placegraph signs train`. Empty for the built-in ones.
  Method method = Method::kLearned;  // kPaper is the pipeline of Lee et al. 2012.
};

// Recognises signs in images. Any number of threads may use one, and copies share their models,
// but each network runs one call at a time: for parallel work, construct one for each thread.
// Each call throws kBadInput for a view that is empty, inconsistent or past kMaxImagePixels.
class SignReader {
 public:
  // Throws kNotFound or kDamaged for a model that it cannot read.
  explicit SignReader(const SignOptions& options = {});

  // One cropped pictogram: "men_toilet", "women_toilet", "accessibility", "exit", "no_smoking",
  // "wifi" or "none".
  Classification Classify(const ImageView& crop) const;

  // One cropped digit or arrow: "0" to "9", a direction, or "none".
  Classification ClassifyGlyph(const ImageView& crop) const;

  // What Classify and ClassifyGlyph answer, followed by the other labels, the likeliest first.
  std::vector<Classification> Rank(const ImageView& crop) const;
  std::vector<Classification> RankGlyph(const ImageView& crop) const;

  // Every sign in a whole frame, from top to bottom. One with several arrows is listed for each.
  std::vector<Sign> Read(const ImageView& frame) const;

 private:
  struct Models;
  std::shared_ptr<const Models> models_;
};

// The sign as evidence for Engine::Query: "sign:exit#3@left", scored by its confidence.
Object ToObject(const Sign& sign);

}  // namespace placegraph
