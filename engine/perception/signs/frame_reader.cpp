#include "engine/perception/signs/frame_reader.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "engine/image/boxes.hpp"
#include "engine/image/image.hpp"
#include "engine/perception/signs/glyph_finder.hpp"
#include "engine/perception/signs/lines.hpp"
#include "engine/perception/signs/plate_view.hpp"

namespace placegraph::signs {
namespace {

// A larger frame is halved until it fits. Full HD is read as it is.
constexpr int kLongestSide = 2048;
constexpr size_t kFrameSeeds = 96;
constexpr size_t kPlateSeeds = 24;
constexpr LineThresholds kThresholds = {.digit = 0.6};
// An arrow beside a number is itself evidence of a sign. Without one, the digits must be surer.
constexpr double kLeastBareNumber = 0.9;
constexpr size_t kMostProposals = 12;
constexpr double kLeastPictogram = 0.7;
// The classifier has seen few kinds of clutter, so it is never taken to be sure that there is a
// sign.
constexpr double kDoubt = 0.01;
constexpr double kClutterOdds = 9;

cv::Mat Grey(const cv::Mat& image) {
  cv::Mat grey;
  cv::cvtColor(image, grey, cv::COLOR_BGR2GRAY);
  return grey;
}

double ShareOf(const Ranking& ranking, std::string_view label, double otherwise) {
  const auto found = std::ranges::find(ranking, label, &Classification::label);
  return found == ranking.end() ? otherwise : found->confidence;
}

// The finder saw the sign small but in its surroundings, and the classifier sees it sharp but
// alone. They seldom make the same mistake, so their odds are multiplied.
std::optional<Sign> Confirm(const cv::Mat& frame, const Proposal& proposal,
                            const CropClassifier& classifier) {
  const Ranking close = classifier.Classify(frame(proposal.box));
  Sign best{.confidence = 0, .box = ToBox(proposal.box)};
  double total = (ShareOf(close, kNone, 0) + kDoubt) * (1 - proposal.score) * kClutterOdds;
  for (const auto& [label, share] : close) {
    if (label == kNone) continue;
    // A model of the user's own has labels on which the finder has no opinion.
    const double weight = share * proposal.score * std::sqrt(ShareOf(proposal.labels, label, 0.5));
    total += weight;
    if (weight > best.confidence) std::tie(best.label, best.confidence) = std::pair(label, weight);
  }
  best.confidence /= total;
  return best.confidence >= kLeastPictogram ? std::optional(best) : std::nullopt;
}

std::vector<Sign> ConfirmAll(const cv::Mat& frame, const std::vector<Proposal>& proposals,
                             const CropClassifier& classifier) {
  std::vector<Sign> signs;
  for (const Proposal& proposal :
       std::span(proposals).first(std::min(proposals.size(), kMostProposals))) {
    const bool repeat = std::ranges::any_of(signs, [&](const Sign& sign) {
      const cv::Rect box = ToRect(sign.box);
      return std::max(ShareInside(box, proposal.box), ShareInside(proposal.box, box)) > 0.5;
    });
    if (repeat) continue;
    const std::optional<Sign> sign = Confirm(frame, proposal, classifier);
    const auto other_end = [&](const Sign& found) {
      return found.label == sign->label && ShareInside(proposal.box, ToRect(found.box)) > 0.2;
    };
    if (sign && std::ranges::none_of(signs, other_end)) signs.push_back(*sign);
  }
  return signs;
}

// A number stands in the middle, where the figure would be.
bool IsNumberPlate(const Sign& pictogram, std::span<const Sign> numbers) {
  const cv::Rect plate = ToRect(pictogram.box);
  const cv::Rect middle(plate.tl() + cv::Point(plate.size() * 2 / 5), plate.size() / 5);
  return std::ranges::any_of(numbers, [&](const Sign& number) {
    return !(ToRect(number.box) & middle).empty() && number.box.width > plate.width / 4;
  });
}

// Reads the arrows around a pictogram again, from the front, in place of those read in the frame.
void RereadArrows(const cv::Mat& grey, const cv::Rect& plate, const GlyphNetwork& network,
                  std::vector<Glyph>& glyphs) {
  const PlateView view(grey, plate);
  const cv::Rect seen = view.ToFrame({{}, view.Surroundings().size()});
  const bool tilted = std::abs(view.Slope()) > 8;
  std::erase_if(glyphs, [&](const Glyph& glyph) {
    return tilted && IsArrow(glyph.label) && ShareInside(glyph.box, seen) > 0.5;
  });
  // Seen from above or below, the plate is level but too flat: then a narrowed view helps.
  for (const int thirds : {3, 2}) {
    const cv::Mat& image = view.Surroundings();
    const cv::Mat narrowed = Resize(image, {std::max(image.cols * thirds / 3, 1), image.rows});
    bool sure = false;
    for (Glyph& glyph : FindGlyphs(narrowed, network, kPlateSeeds)) {
      if (!IsArrow(glyph.label) || (thirds < 3 && glyph.box.width < glyph.box.height)) continue;
      glyph.box.x = glyph.box.x * 3 / thirds;
      glyph.box.width = glyph.box.width * 3 / thirds;
      glyph.box = view.ToFrame(glyph.box) & cv::Rect({}, grey.size());
      sure = sure || glyph.confidence > 0.95;
      if (!glyph.box.empty()) glyphs.push_back(glyph);
    }
    if (sure) break;
  }
}

}  // namespace

std::vector<Sign> FrameReader::Read(const cv::Mat& frame, const CropClassifier& pictograms) const {
  int shrink = 1;
  while (std::max(frame.cols, frame.rows) > shrink * kLongestSide) shrink *= 2;
  const cv::Size size = frame.size() / shrink;
  if (size.empty()) return {};
  const cv::Mat image = shrink == 1 ? frame : Resize(frame({{}, size * shrink}), size);
  const cv::Mat grey = Grey(image);

  std::vector<Sign> signs = ConfirmAll(image, finder_.Find(image), pictograms);
  std::vector<Glyph> glyphs = FindGlyphs(grey, glyphs_, kFrameSeeds);
  std::vector<Sign> numbers = ComposeSigns(glyphs, {}, kThresholds);
  std::erase_if(numbers, [](const Sign& sign) { return sign.text.size() < 2; });
  std::erase_if(signs, [&](const Sign& sign) { return IsNumberPlate(sign, numbers); });

  // A number's own arrow has been read well enough, along the number.
  const auto with_number = [&](const Glyph& glyph) {
    return std::ranges::any_of(numbers, [&](const Sign& number) {
      return ShareInside(glyph.box, ToRect(number.box)) > 0.5;
    });
  };
  std::vector<Glyph> reread = glyphs;
  for (const Sign& sign : signs) RereadArrows(grey, ToRect(sign.box), glyphs_, reread);
  std::erase_if(reread, with_number);
  std::ranges::copy_if(glyphs, std::back_inserter(reread), with_number);
  signs = ComposeSigns(reread, std::move(signs), kThresholds);
  std::erase_if(signs, [](const Sign& sign) {
    return sign.label == "number" && sign.direction.empty() && sign.confidence < kLeastBareNumber;
  });

  for (Sign& sign : signs) {
    const cv::Rect box = ToRect(sign.box);
    sign.box = ToBox({box.tl() * shrink, box.size() * shrink});
  }
  SetBearings(signs, frame.cols);
  return signs;
}

}  // namespace placegraph::signs
