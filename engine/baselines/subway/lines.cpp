#include "engine/baselines/subway/lines.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/image/boxes.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {
namespace {

constexpr size_t kMostDigits = 4;
// In pixels. Smaller specks of a room too often look like one glyph.
constexpr int kSmallestLoneDigit = 12;
constexpr int kSmallestLoneArrow = 18;

// The least confidence in each digit, in a number's mean, and in one like a ring or a bar.
constexpr double kLeastDigit = 0.5, kLeastNumber = 0.8, kLeastLoneDigit = 0.97;
constexpr double kLeastArrow = 0.8, kLeastLoneArrow = 0.995;

using Run = std::vector<Glyph>;

// A sign that is still collecting its arrows.
struct Owner {
  Sign sign;
  Run digits;
  bool shown = true;  // A number that cannot be read still keeps its arrow from its neighbours.
  std::vector<Glyph> arrows;

  cv::Rect Box() const { return ToRect(sign.box); }
};

// One glyph for each piece of ink: the surer of two readings, and the whole rather than a part.
std::vector<Glyph> Distinct(std::span<const Glyph> glyphs) {
  const auto is_part = [&](const Glyph& part) {
    return std::ranges::any_of(glyphs, [&](const Glyph& whole) {
      const bool one_character = whole.label != kLetters || whole.box.width < whole.box.height;
      const bool much_taller = whole.box.height > 1.5 * part.box.height;
      return (one_character || much_taller) &&
             whole.confidence >= (whole.label == kLetters ? 0.95 : 0.8) &&
             (whole.label != kLetters || whole.light == part.light) &&
             ShareInside(part.box, whole.box) > 0.85 && Overlap(part.box, whole.box) < 0.6;
    });
  };
  std::vector<Glyph> sorted;
  std::ranges::copy_if(glyphs, std::back_inserter(sorted), [&](const Glyph& glyph) {
    return (IsDigit(glyph.label) || IsDirection(glyph.label) || glyph.label == kLetters) &&
           !is_part(glyph);
  });
  // Digits that ran together at one threshold yield to the same digits apart at another.
  std::ranges::stable_sort(sorted, std::greater{}, [](const Glyph& glyph) {
    const bool run_together = glyph.label == kLetters && glyph.box.width >= glyph.box.height;
    return run_together ? glyph.confidence / 2 : glyph.confidence;
  });
  std::vector<Glyph> kept;
  for (const Glyph& glyph : sorted) {
    double covered = 0;
    for (const Glyph& surer : kept) {
      if (surer.label != kLetters || surer.light == glyph.light) {
        covered += ShareInside(glyph.box, surer.box);
      }
    }
    if (covered < (glyph.label == kLetters ? 0.65 : 0.5)) kept.push_back(glyph);
  }
  return kept;
}

bool Follows(const Glyph& before, const Glyph& next) {
  const auto [low, high] = std::minmax(before.box.height, next.box.height);
  const cv::Point2d step = Middle(next.box) - Middle(before.box);
  // A narrow 1 stands as far from its neighbour's middle as any digit, but far from its edge.
  const bool close = step.x <= 1.1 * high || GapAcross(before.box, next.box) <= 0.4 * high;
  return before.light == next.light && high <= 1.3 * low && step.x > 0.15 * high && close &&
         std::abs(step.y) <= 0.15 * high + 0.5 * step.x;
}

std::vector<Run> DigitRuns(std::vector<Glyph> glyphs) {
  std::ranges::sort(glyphs, {}, [](const Glyph& glyph) { return Middle(glyph.box).x; });
  std::vector<Run> runs;
  for (const Glyph& glyph : glyphs) {
    if (!IsDigit(glyph.label)) continue;
    const auto run =
        std::ranges::find_if(runs, [&](const Run& r) { return Follows(r.back(), glyph); });
    (run == runs.end() ? runs.emplace_back() : *run).push_back(glyph);
  }
  return runs;
}

// Whether a letter, or what is left of another digit, is within `reach` digit heights of an end.
bool BesideText(const Run& run, std::span<const Glyph> glyphs, double reach) {
  return std::ranges::any_of(glyphs, [&](const Glyph& text) {
    const auto beside = [&](const Glyph& digit) {
      const double height = digit.box.height;
      const bool digit_with_clutter =
          ShareInside(digit.box, text.box) > 0.8 && text.box.height > 1.15 * height;
      return !digit_with_clutter && text.light == digit.light && text.box.height > 0.55 * height &&
             text.box.height < 1.6 * height && GapDown(text.box, digit.box) < -0.4 * height &&
             GapAcross(text.box, digit.box) <= reach * height;
    };
    const bool misfit = IsDigit(text.label) && text.confidence > 0.9 &&
                        std::ranges::find(run, text.box, &Glyph::box) == run.end();
    return (text.label == kLetters || misfit) && (beside(run.front()) || beside(run.back()));
  });
}

Owner ToNumber(const Run& run, std::span<const Glyph> glyphs) {
  Sign sign{.label = "number"};
  cv::Rect box;
  double mean = 0;
  for (const Glyph& digit : run) {
    sign.text += digit.label;
    sign.confidence *= digit.confidence;
    mean += digit.confidence / static_cast<double>(run.size());
    box |= digit.box;
  }
  sign.box = ToBox(box);
  const auto only = [&](const char* digits) {
    return sign.text.find_first_not_of(digits) == std::string::npos;
  };
  const bool plain = run.size() == 1 || (only("01") && run.size() == 2) || only("0") || only("1");
  const bool shown = run.size() <= kMostDigits &&
                     std::ranges::min(run, {}, &Glyph::confidence).confidence >= kLeastDigit &&
                     mean >= (plain ? kLeastLoneDigit : kLeastNumber) &&
                     !BesideText(run, glyphs, only("01") ? 0.36 : 0.3);
  return {.sign = sign, .digits = run, .shown = shown};
}

// How far an arrow is from a sign, in the sign's heights; nothing if it cannot be that sign's.
std::optional<double> Distance(const Owner& owner, const Glyph& arrow) {
  const cv::Rect box = owner.Box();
  const cv::Point2d middle = Middle(arrow.box);
  const double size = LongerSide(arrow.box);
  const bool in_column = middle.x > box.x && middle.x < box.br().x;
  const cv::Rect& end = (middle.x < Middle(box).x ? owner.digits.front() : owner.digits.back()).box;
  const double height = end.height;
  if (arrow.light != owner.digits.front().light || size < 0.4 * height || size > 3 * height) {
    return std::nullopt;
  }
  if (in_column) {
    // An arrow in the number's own row goes before one above or below it.
    const double gap = GapDown(box, arrow.box) / height;
    return gap > -0.3 && gap <= 1.2 ? std::optional(gap + 3) : std::nullopt;
  }
  const cv::Point2d along = Middle(owner.digits.back().box) - Middle(owner.digits.front().box);
  const cv::Point2d step = middle - Middle(end);
  const double off_line = std::abs(step.y - (along.x > 0 ? step.x * along.y / along.x : 0));
  const double gap = GapAcross(end, arrow.box) / height;
  if (gap > 2.5 || off_line > 0.45 * height + 0.1 * std::abs(step.x)) return std::nullopt;
  return std::max(gap, 0.0) + off_line / height;
}

// Beside a number that slopes by over 20 degrees, an arrow is nearer to its next direction.
bool IsSteep(const Run& digits) {
  const cv::Point2d along = Middle(digits.back().box) - Middle(digits.front().box);
  return std::abs(along.y) > 0.36 * along.x + 0.5;
}

// Gives the arrow to its nearest sign, or to none if two are about as near. False if none is near.
bool Attach(const Glyph& arrow, std::vector<Owner>& owners) {
  std::vector<std::pair<double, Owner*>> near;
  for (Owner& owner : owners) {
    const bool mere_trace = !owner.shown && owner.digits.size() == 1;
    const auto distance = Distance(owner, arrow);
    if (distance && !mere_trace) near.emplace_back(*distance, &owner);
  }
  if (near.empty()) return false;
  std::ranges::sort(near, {}, &std::pair<double, Owner*>::first);
  Owner& nearest = *near[0].second;
  const bool disputed = near.size() > 1 && near[1].first < near[0].first + 0.25;
  if (!disputed && !IsSteep(nearest.digits)) nearest.arrows.push_back(arrow);
  return true;
}

// Such as the list of rooms under a building's number: with no arrow, it is not the sign's message.
bool IsSmallPrint(const Owner& number, std::span<const Owner> owners) {
  if (!number.arrows.empty()) return false;
  return std::ranges::any_of(owners, [&](const Owner& headline) {
    if (!headline.shown) return false;
    const double height = headline.digits.front().box.height;
    return number.digits.front().box.height < 0.4 * height &&
           GapAcross(number.Box(), headline.Box()) < 4 * height &&
           GapDown(number.Box(), headline.Box()) < 8 * height;
  });
}

// With no arrow and no second digit, nothing but its shape tells it from a mirror or a table leg.
bool IsStray(const Owner& number) {
  if (number.digits.size() != 1 || !number.arrows.empty()) return false;
  const Glyph& digit = number.digits.front();
  const double doubt = (1 - kLeastLoneDigit) / (digit.label == "1" ? 10 : 2);
  const bool bar = digit.box.width < 0.25 * digit.box.height;
  return bar || digit.label == "0" || digit.box.height < kSmallestLoneDigit ||
         digit.confidence < 1 - doubt;
}

void Report(const Owner& owner, std::vector<Sign>& signs) {
  if (!owner.shown) return;
  if (owner.arrows.empty()) signs.push_back(owner.sign);
  for (auto arrow = owner.arrows.begin(); arrow != owner.arrows.end(); ++arrow) {
    if (std::ranges::find(owner.arrows, arrow->label, &Glyph::label) != arrow) continue;
    Sign& sign = signs.emplace_back(owner.sign);
    sign.direction = arrow->label;
    sign.confidence *= arrow->confidence;
    for (const Glyph& any : owner.arrows) sign.box = ToBox(ToRect(sign.box) | any.box);
  }
}

}  // namespace

bool IsDigit(std::string_view label) {
  return label.size() == 1 && label[0] >= '0' && label[0] <= '9';
}

std::vector<Sign> ComposeSigns(std::span<const Glyph> glyphs) {
  const std::vector<Glyph> distinct = Distinct(glyphs);
  std::vector<Owner> owners;
  for (const Run& run : DigitRuns(distinct)) owners.push_back(ToNumber(run, distinct));

  std::vector<Sign> signs;
  for (const Glyph& arrow : distinct) {
    if (!IsDirection(arrow.label) || arrow.confidence < kLeastArrow) continue;
    if (!Attach(arrow, owners) && arrow.confidence >= kLeastLoneArrow &&
        LongerSide(arrow.box) >= kSmallestLoneArrow) {
      signs.push_back({.label = "arrow",
                       .confidence = arrow.confidence,
                       .box = ToBox(arrow.box),
                       .direction = arrow.label});
    }
  }
  for (const Owner& owner : owners) {
    if (!IsSmallPrint(owner, owners) && !IsStray(owner)) Report(owner, signs);
  }
  std::ranges::stable_sort(signs, {}, [](const Sign& s) { return std::pair(s.box.y, s.box.x); });
  return signs;
}

}  // namespace placegraph::signs
