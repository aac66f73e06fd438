#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "engine/baselines/subway/boosting.hpp"
#include "engine/baselines/subway/gradients.hpp"
#include "engine/baselines/subway/recogniser.hpp"

namespace placegraph::signs::subway {
namespace {

cv::Mat1b Blank(int side = kShapeSide) { return cv::Mat1b::zeros(side, side); }

cv::Mat1b Lines(const std::vector<std::vector<cv::Point>>& lines, int thickness = 1) {
  cv::Mat1b image = Blank();
  cv::polylines(image, lines, false, 255, thickness);
  return image;
}

// Steps as digits, then E, B and C.
std::string Spell(const Symbols& symbols) {
  std::string text;
  for (const uint8_t symbol : symbols) text += "01234567EBC"[symbol];
  return text;
}

// The number of pieces, and of holes.
std::pair<int, int> Topology(const cv::Mat1b& shape) {
  cv::Mat1b padded;
  cv::copyMakeBorder(shape, padded, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
  cv::Mat labels;
  return {cv::connectedComponents(padded, labels, 8) - 1,
          cv::connectedComponents(~padded, labels, 4) - 2};
}

// The sum over every path of states, by the definition.
double Likelihood(const Hmm& hmm, std::span<const uint8_t> rest, int from) {
  if (rest.empty()) return hmm.transitions(from, hmm.states());
  double sum = 0;
  for (int to = 0; to < hmm.states(); ++to) {
    sum += hmm.transitions(from, to) * hmm.emissions(to, rest[0]) *
           Likelihood(hmm, rest.subspan(1), to);
  }
  return sum;
}

TEST_CASE("the threshold is Otsu's, plus 20 for light glyphs and less 7 for dark ones") {
  cv::Mat1b ramp(1, 256);
  for (int level = 0; level < 256; ++level) ramp(level) = level;
  // Otsu's is 127.5.
  CHECK(cv::countNonZero(Binarise(ramp, Polarity::kLight)) == 256 - 148);
  CHECK(cv::countNonZero(Binarise(ramp, Polarity::kDark)) == 121);
}

TEST_CASE("the blob is the central shape, not a larger neighbour or a speck") {
  cv::Mat1b crop(56, 56, 90);
  crop(cv::Rect(24, 10, 8, 36)) = 130;
  crop(cv::Rect(0, 0, 9, 56)) = 130;
  crop(cv::Rect(36, 27, 3, 3)) = 130;
  CHECK(GuessPolarity(crop) == Polarity::kLight);
  CHECK(GuessPolarity(~crop) == Polarity::kDark);
  CHECK(FindBlob(crop, Polarity::kLight).value().box == cv::Rect2f(24, 10, 8, 36));
  CHECK(FindBlob(~crop, Polarity::kDark).value().box == cv::Rect2f(24, 10, 8, 36));
  CHECK_FALSE(FindBlob(cv::Mat1b(1, 1, 90), Polarity::kLight));
}

TEST_CASE("an edge's gradient falls in its own direction and blocks") {
  cv::Mat1b right_half = Blank();
  right_half.colRange(9, kShapeSide) = 255;
  const std::vector<float> features = GradientFeatures(right_half);
  // The edge runs through the middle of the second column of blocks, and brightens rightwards.
  const auto block = std::span(features).subspan((kGradientBlocks + 1) * 8, 8);
  CHECK(std::ranges::max_element(block) == block.begin());
  CHECK(block[0] > 10 * block[4]);
  CHECK(cv::norm(features) == doctest::Approx(1));
}

TEST_CASE("thinning keeps pieces and holes, and the walk takes every pixel once") {
  CHECK(rc::check([](uint64_t seed) {
    cv::Mat1b noise = Blank();
    cv::RNG(seed).fill(noise, cv::RNG::UNIFORM, 0, 256);
    cv::blur(noise, noise, {3, 3});
    const cv::Mat1b shape = noise > 125;
    const cv::Mat1b skeleton = Thin(shape);
    RC_ASSERT(Topology(skeleton) == Topology(shape));
    RC_ASSERT(cv::countNonZero(skeleton & ~shape) == 0);
    const auto steps = std::ranges::count_if(Trace(skeleton), [](uint8_t s) { return s < 8; });
    RC_ASSERT(steps == cv::countNonZero(skeleton) - Topology(skeleton).first);
  }));
}

TEST_CASE("a bar thins to its middle line") {
  cv::Mat1b bar = Blank();
  bar(cv::Rect(2, 10, 20, 5)) = 255;
  const cv::Mat1b middle = Thin(bar).colRange(6, 18);
  CHECK(cv::countNonZero(middle) == 12);
  CHECK(cv::countNonZero(middle.row(12)) == 12);
}

TEST_CASE("the chain code marks ends, branches and curves, and is smoothed") {
  CHECK(Spell(Trace(Lines({{{5, 2}, {5, 6}}}))) == "E2222E");
  CHECK(Spell(Trace(Lines({{{2, 2}, {8, 2}}, {{5, 2}, {5, 5}}}))) == "E000B000E222E");
  CHECK(Spell(Trace(Lines({{{2, 2}, {5, 2}, {6, 3}, {9, 3}}}))) == "E0000000E");
  // This corner is 8 pixels from the chord, and the next only 4.
  CHECK(Spell(Trace(Lines({{{2, 2}, {10, 10}, {18, 2}}}))) == "E11111111C77777777E");
  CHECK(Spell(Trace(Lines({{{2, 2}, {6, 6}, {10, 2}}}))) == "E11117777E");
  CHECK(Trace(Blank()).empty());
}

TEST_CASE("the forward pass sums every path, and Baum-Welch raises the likelihood") {
  const std::vector<Symbols> sequences(20, {8, 0, 0, 0, 0, 0, 2, 8});
  Hmm hmm = Hmm::Initial(sequences, 4);
  for (const Symbols& sequence : {Symbols{}, Symbols{8, 0, 2}, Symbols{3, 3, 9, 0, 8}}) {
    CHECK(hmm.LogLikelihood(sequence) == doctest::Approx(std::log(Likelihood(hmm, sequence, 4))));
  }
  double last = hmm.LogLikelihood(sequences[0]);
  for (int step = 0; step < 30; ++step) {
    hmm = hmm.Reestimated(sequences);
    CHECK(hmm.LogLikelihood(sequences[0]) > last - 1e-3);
    last = hmm.LogLikelihood(sequences[0]);
  }
  // The best model has a state for each run, and stays four times in five in the second.
  CHECK(last == doctest::Approx(4 * std::log(0.8) + std::log(0.2)).epsilon(0.02));
}

TEST_CASE("the hybrid asks the HMMs only about doubtful noise, and verification may refuse") {
  std::vector<Example> examples;
  for (int i = 0; i < 8; ++i) {
    examples.push_back({Lines({{{4 + i, 1}, {4 + i, 22}}}, 3), 0});
    examples.push_back({Lines({{{1, 4 + i}, {22, 4 + i}}}, 3), 1});
    examples.push_back({Lines({{{1, i}, {22, 22}}}, 3), 2});
  }
  const Recogniser recogniser(examples, 3, {.states = 4, .min_noise_probability = 0.6}, {});
  const ShapeScores upright = recogniser.Score(examples[9].shape);
  for (const DecisionRule rule : {DecisionRule::kSvm, DecisionRule::kHmm, DecisionRule::kHybrid}) {
    CHECK(recogniser.Decide(upright, rule, true) == 0);
  }
  CHECK(recogniser.Decide({{0.3, 0.2, 0.5}, {-9, 9}}, DecisionRule::kSvm, false) == 2);
  CHECK(recogniser.Decide({{0.3, 0.2, 0.5}, {-9, 9}}, DecisionRule::kHybrid, true) == 1);
  CHECK(recogniser.Decide({{0.2, 0.1, 0.7}, {-9, 9}}, DecisionRule::kHybrid, true) == 2);
  CHECK(recogniser.Decide({{0.5, 0.2, 0.3}, {-9, 9}}, DecisionRule::kHybrid, false) == 0);
  CHECK(recogniser.Decide({{0.5, 0.2, 0.3}, {-9, 9}}, DecisionRule::kHybrid, true) == 2);
}

TEST_CASE("a glyph that runs into the ground beside its plate is found once that is painted out") {
  for (const Polarity polarity : {Polarity::kLight, Polarity::kDark}) {
    cv::Mat1b window(56, 56, 20);
    window(cv::Rect(16, 8, 24, 6)) = 160;
    window(cv::Rect(34, 8, 6, 40)) = 160;
    const auto shaded = [&] { return polarity == Polarity::kLight ? window : cv::Mat1b(~window); };
    CHECK_FALSE(WithoutSurroundings(shaded(), polarity));
    window.colRange(0, 16) = 220;
    CHECK(FindBlob(shaded(), polarity).value_or(Blob()).touches_edge);
    const cv::Mat1b plate = WithoutSurroundings(shaded(), polarity).value_or(shaded());
    CHECK(FindBlob(plate, polarity).value_or(Blob()).box == cv::Rect2f(16, 8, 24, 40));
  }
}

TEST_CASE("the census code marks pixels above the mean, whatever the light") {
  const cv::Mat1b square = (cv::Mat1b(3, 3) << 90, 10, 10, 10, 30, 10, 10, 10, 90);
  CHECK(Census(square)(0) == 0b100'000'001);
  CHECK(Census(2 * square + 40)(0) == 0b100'000'001);
  CHECK(Census(~square)(0) == 0b011'101'110);
}

TEST_CASE("a trained cascade finds its glyph in clutter, in either polarity") {
  const auto clutter = [](uint64_t seed) {
    cv::Mat1b image = Blank(120);
    cv::RNG(seed).fill(image, cv::RNG::UNIFORM, 0, 256);
    cv::GaussianBlur(image, image, {0, 0}, 2);
    return image;
  };
  const cv::Mat1b cross = Lines({{{0, 0}, {23, 23}}, {{0, 23}, {23, 0}}}, 3);
  const Cascade cascade =
      TrainCascade(std::vector(40, cross), std::vector{clutter(1), clutter(2)}, {});
  cv::Mat1b frame = clutter(3);
  frame(cv::Rect(60, 30, kShapeSide, kShapeSide)).setTo(250, cross);
  for (const Polarity polarity : {Polarity::kLight, Polarity::kDark}) {
    const auto found = cascade.Detect(polarity == Polarity::kLight ? frame : cv::Mat1b(~frame));
    REQUIRE_FALSE(found.empty());
    CHECK(found.size() < 30);
    CHECK(found[0].polarity == polarity);
    CHECK(cv::norm((found[0].window.tl() + found[0].window.br()) / 2 - cv::Point2f(72, 42)) < 3);
  }
}

}  // namespace
}  // namespace placegraph::signs::subway
