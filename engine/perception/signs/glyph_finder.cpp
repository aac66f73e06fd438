#include "engine/perception/signs/glyph_finder.hpp"

#include <algorithm>
#include <utility>

#include "engine/image/boxes.hpp"
#include "engine/perception/signs/ink.hpp"

namespace placegraph::signs {
namespace {

constexpr double kLeastSeedClarity = 2.5;
constexpr int kSmallestSeed = 11;
// Enough to walk from one digit to the far end of a number that is too long, or to an arrow.
constexpr int kRounds = 4;
constexpr double kSure = 0.9;

bool MayBelongWith(const Ink& ink, const Glyph& glyph) {
  const double height = IsDigit(glyph.label) ? glyph.box.height : LongerSide(glyph.box);
  const double size = LongerSide(ink.box);
  if (ink.light != glyph.light || size < 0.45 * height || size > 3 * height) return false;
  const double across = GapAcross(ink.box, glyph.box) / height;
  const double down = GapDown(ink.box, glyph.box) / height;
  return (down < 0 && across < (ink.clarity > 2 ? 2.5 : 0.7)) ||
         (across < 0 && down < 1.2 && ink.clarity > kLeastSeedClarity);
}

// A place `offset` digit heights beyond the middle of a row's last digit, or before its first.
Ink Beside(const std::vector<Glyph>& row, double offset, cv::Size2d size) {
  const Glyph& end = offset < 0 ? row.front() : row.back();
  const cv::Point2d along = Middle(row.back().box) - Middle(row.front().box);
  const double height = end.box.height;
  const cv::Point2d step(1, along.x > 0 ? along.y / along.x : 0);
  const cv::Point2d corner = Middle(end.box) + (step * offset - cv::Point2d(size) / 2) * height;
  return {.box = {cv::Point(corner), cv::Size(size * height)}, .light = end.light};
}

class Search {
 public:
  Search(const cv::Mat& grey, const GlyphNetwork& network, size_t seeds)
      : map_(grey), network_(network), unread_(map_.Patches()), budget_(5 * seeds) {
    ReadPatches(seeds, [](const Ink& ink) {
      return ink.clarity >= kLeastSeedClarity && LongerSide(ink.box) >= kSmallestSeed;
    });
  }

  // Reads the ink near each digit and arrow that is new since the last call.
  void Grow() {
    std::vector<Glyph> fresh;
    for (; grown_ < glyphs_.size(); ++grown_) {
      const Glyph& glyph = glyphs_[grown_];
      if (glyph.label != kText && glyph.confidence > 0.5) fresh.push_back(glyph);
    }
    ReadPatches(budget_, [&](const Ink& ink) {
      return std::ranges::any_of(fresh, [&](const Glyph& g) { return MayBelongWith(ink, g); });
    });
  }

  // Ink that touches its neighbour or the plate's edge is no patch of its own, and "302" would be
  // read as "02". So the network also looks where a row's next digit, or its arrow, would be.
  void LookPastEnds() {
    for (const std::vector<Glyph>& row : DigitRows(glyphs_)) {
      if (std::ranges::max(row, {}, &Glyph::confidence).confidence < kSure) continue;
      for (const double side : {-1, 1}) LookPastEnd(row, side);
    }
  }

  std::vector<Glyph> TakeGlyphs() { return std::move(glyphs_); }

 private:
  std::vector<Glyph> Read(const std::vector<Ink>& places) {
    std::vector<cv::Mat> crops;
    crops.reserve(places.size());
    for (const Ink& ink : places) crops.push_back(map_.Crop(ink));
    budget_ -= std::min(budget_, places.size());
    std::vector<Glyph> read;
    for (const auto& [label, confidence] : network_.ReadInk(crops)) {
      const Ink& ink = places[read.size()];
      read.push_back({label, confidence, ink.box, ink.light});
    }
    std::erase_if(read, [](const Glyph& glyph) { return glyph.label == kNone; });
    return read;
  }

  void ReadPatches(size_t most, const auto& wanted) {
    std::vector<Ink> chosen;
    for (const Ink& ink : std::exchange(unread_, {})) {
      (chosen.size() < most && wanted(ink) ? chosen : unread_).push_back(ink);
    }
    std::ranges::move(Read(chosen), std::back_inserter(glyphs_));
  }

  void LookPastEnd(const std::vector<Glyph>& row, double side) {
    const Glyph& end = side < 0 ? row.front() : row.back();
    const auto seen = [&](const cv::Rect& box) { return std::ranges::count(looked_, box) > 0; };
    const cv::Rect next = Beside(row, side * 0.9, {0.8, 1}).box;
    const bool explained = std::ranges::any_of(glyphs_, [&](const Glyph& glyph) {
      const bool one_glyph = glyph.label != kText || glyph.box.width < glyph.box.height;
      return one_glyph && glyph.confidence > kSure && glyph.light == end.light &&
             ShareInside(glyph.box, end.box) < 0.5 && ShareInside(end.box, glyph.box) < 0.5 &&
             glyph.box.height > (IsDigit(glyph.label) ? 0.77 : 0.5) * end.box.height &&
             ShareInside(glyph.box, next) > 0.3;
    });
    if (explained || seen(next) || budget_ == 0) return;
    looked_.push_back(next);

    std::vector<Ink> places;
    for (const double offset : {0.55, 0.7, 0.85, 1.0}) {
      places.push_back(Beside(row, side * offset, {0.55, 1}));
    }
    for (const double offset : {0.9, 1.05, 1.2, 1.35}) {
      places.push_back(Beside(row, side * offset, {0.8, 0.8}));
    }
    std::vector<Glyph> found = Read(places);
    std::erase_if(found, [](const Glyph& glyph) { return glyph.label == kText; });
    if (found.empty()) return;
    std::ranges::stable_sort(found, std::greater{}, &Glyph::confidence);
    // A guessed box holds less proof than a patch. The plate's own edge can look like a 1.
    const bool twice = found.size() > 1 && found[0].label == found[1].label;
    const bool arrow_place = found[0].box.width == found[0].box.height;
    if (IsArrow(found[0].label) && !(twice && arrow_place)) return;
    const bool distinctive = IsDigit(found[0].label) && found[0].label != "1";
    if (found[0].confidence < (distinctive && twice ? 0.85 : 0.98)) return;
    if (IsDigit(found[0].label) && arrow_place) {
      const cv::Point2d step = Middle(found[0].box) - Middle(end.box);
      found[0].box = Beside(row, step.x / end.box.height, {0.55, 1}).box;
    }
    found[0].box &= map_.Bounds();
    found[0].confidence = std::min(found[0].confidence, 0.99);
    for (Glyph& fragment : glyphs_) {
      const bool shorter = IsDigit(fragment.label) && fragment.box.height < 0.77 * end.box.height;
      if (shorter && ShareInside(fragment.box, found[0].box) > 0.6) fragment.confidence = 0;
    }
    glyphs_.push_back(found[0]);
  }

  InkMap map_;
  const GlyphNetwork& network_;
  std::vector<Ink> unread_;
  size_t budget_;  // Crops that may still be read, so that a page of print cannot stall a camera.
  std::vector<Glyph> glyphs_;
  size_t grown_ = 0;
  std::vector<cv::Rect> looked_;
};

}  // namespace

std::vector<Glyph> FindGlyphs(const cv::Mat& grey, const GlyphNetwork& network, size_t seeds) {
  Search search(grey, network, seeds);
  for (int round = 0; round < kRounds; ++round) {
    search.Grow();
    if (round > 0) search.LookPastEnds();
  }
  return search.TakeGlyphs();
}

}  // namespace placegraph::signs
