#include "engine/baselines/subway/lines.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/image/boxes.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {
namespace {

constexpr size_t kMaxDigits = 4;
// In pixels. Smaller specks of a room too often look like one glyph.
constexpr int kMinLoneDigitPixels = 12;
constexpr int kMinLoneArrowPixels = 18;

// Minimum confidences: of each digit, of a number's mean, and of a number as simple as 0 or 1.
constexpr double kMinDigit = 0.5, kMinNumber = 0.8, kMinLoneDigit = 0.97;
constexpr double kMinArrow = 0.8, kMinLoneArrow = 0.995;

using Run = std::vector<Glyph>;

// A sign that is still collecting its arrows.
struct NumberSign {
  Sign sign;
  Run digits;
  bool is_readable = true;  // An unreadable number still claims its arrow.
  std::vector<Glyph> arrows;

  cv::Rect Box() const { return ToRect(sign.box); }
};

// One glyph for each piece of ink: the more confident reading, and the whole rather than a part.
std::vector<Glyph> WithoutDuplicates(std::span<const Glyph> glyphs) {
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
    for (const Glyph& better : kept) {
      if (better.label != kLetters || better.light == glyph.light) {
        covered += ShareInside(glyph.box, better.box);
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
bool IsNextToText(const Run& run, std::span<const Glyph> glyphs, double reach) {
  return std::ranges::any_of(glyphs, [&](const Glyph& text) {
    const auto beside = [&](const Glyph& digit) {
      const double height = digit.box.height;
      const bool digit_with_clutter =
          ShareInside(digit.box, text.box) > 0.8 && text.box.height > 1.15 * height;
      return !digit_with_clutter && text.light == digit.light && text.box.height > 0.55 * height &&
             text.box.height < 1.6 * height && GapDown(text.box, digit.box) < -0.4 * height &&
             GapAcross(text.box, digit.box) <= reach * height;
    };
    const bool is_other_digit = IsDigit(text.label) && text.confidence > 0.9 &&
                                std::ranges::find(run, text.box, &Glyph::box) == run.end();
    return (text.label == kLetters || is_other_digit) &&
           (beside(run.front()) || beside(run.back()));
  });
}

NumberSign ToNumber(const Run& run, std::span<const Glyph> glyphs) {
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
  const bool is_simple_shape =
      run.size() == 1 || (only("01") && run.size() == 2) || only("0") || only("1");
  const bool is_readable = run.size() <= kMaxDigits &&
                           std::ranges::min(run, {}, &Glyph::confidence).confidence >= kMinDigit &&
                           mean >= (is_simple_shape ? kMinLoneDigit : kMinNumber) &&
                           !IsNextToText(run, glyphs, only("01") ? 0.36 : 0.3);
  return {.sign = sign, .digits = run, .is_readable = is_readable};
}

// How far an arrow is from a sign, in the sign's heights; nothing if it cannot be that sign's.
std::optional<double> Distance(const NumberSign& number, const Glyph& arrow) {
  const cv::Rect box = number.Box();
  const cv::Point2d middle = Middle(arrow.box);
  const double size = LongerSide(arrow.box);
  const bool in_column = middle.x > box.x && middle.x < box.br().x;
  const cv::Rect& end =
      (middle.x < Middle(box).x ? number.digits.front() : number.digits.back()).box;
  const double height = end.height;
  if (arrow.light != number.digits.front().light || size < 0.4 * height || size > 3 * height) {
    return std::nullopt;
  }
  if (in_column) {
    // An arrow in the number's own row goes before one above or below it.
    const double gap = GapDown(box, arrow.box) / height;
    return gap > -0.3 && gap <= 1.2 ? std::optional(gap + 3) : std::nullopt;
  }
  const cv::Point2d along = Middle(number.digits.back().box) - Middle(number.digits.front().box);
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
bool Attach(const Glyph& arrow, std::vector<NumberSign>& numbers) {
  std::vector<std::pair<double, NumberSign*>> near;
  for (NumberSign& number : numbers) {
    const bool is_fragment = !number.is_readable && number.digits.size() == 1;
    const auto distance = Distance(number, arrow);
    if (distance && !is_fragment) near.emplace_back(*distance, &number);
  }
  if (near.empty()) return false;
  std::ranges::sort(near, {}, &std::pair<double, NumberSign*>::first);
  NumberSign& nearest = *near[0].second;
  const bool is_ambiguous = near.size() > 1 && near[1].first < near[0].first + 0.25;
  if (!is_ambiguous && !IsSteep(nearest.digits)) nearest.arrows.push_back(arrow);
  return true;
}

// Such as the list of rooms under a building's number: without an arrow, it is not reported.
bool IsSmallPrint(const NumberSign& number, std::span<const NumberSign> numbers) {
  if (!number.arrows.empty()) return false;
  return std::ranges::any_of(numbers, [&](const NumberSign& headline) {
    if (!headline.is_readable) return false;
    const double height = headline.digits.front().box.height;
    return number.digits.front().box.height < 0.4 * height &&
           GapAcross(number.Box(), headline.Box()) < 4 * height &&
           GapDown(number.Box(), headline.Box()) < 8 * height;
  });
}

// With no arrow and no second digit, nothing but its shape tells it from a mirror or a table leg.
bool IsFalseDigit(const NumberSign& number) {
  if (number.digits.size() != 1 || !number.arrows.empty()) return false;
  const Glyph& digit = number.digits.front();
  const double max_error = (1 - kMinLoneDigit) / (digit.label == "1" ? 10 : 2);
  const bool bar = digit.box.width < 0.25 * digit.box.height;
  return bar || digit.label == "0" || digit.box.height < kMinLoneDigitPixels ||
         digit.confidence < 1 - max_error;
}

void AppendSigns(const NumberSign& number, std::vector<Sign>& signs) {
  if (!number.is_readable) return;
  if (number.arrows.empty()) signs.push_back(number.sign);
  for (auto arrow = number.arrows.begin(); arrow != number.arrows.end(); ++arrow) {
    if (std::ranges::find(number.arrows, arrow->label, &Glyph::label) != arrow) continue;
    Sign& sign = signs.emplace_back(number.sign);
    sign.direction = arrow->label;
    sign.confidence *= arrow->confidence;
    for (const Glyph& any : number.arrows) sign.box = ToBox(ToRect(sign.box) | any.box);
  }
}

}  // namespace

bool IsDigit(std::string_view label) {
  return label.size() == 1 && label[0] >= '0' && label[0] <= '9';
}

std::vector<Sign> ComposeSigns(std::span<const Glyph> glyphs) {
  const std::vector<Glyph> distinct = WithoutDuplicates(glyphs);
  std::vector<NumberSign> numbers;
  for (const Run& run : DigitRuns(distinct)) numbers.push_back(ToNumber(run, distinct));

  std::vector<Sign> signs;
  for (const Glyph& arrow : distinct) {
    if (!IsDirection(arrow.label) || arrow.confidence < kMinArrow) continue;
    if (!Attach(arrow, numbers) && arrow.confidence >= kMinLoneArrow &&
        LongerSide(arrow.box) >= kMinLoneArrowPixels) {
      signs.push_back({.label = "arrow",
                       .confidence = arrow.confidence,
                       .box = ToBox(arrow.box),
                       .direction = arrow.label});
    }
  }
  for (const NumberSign& number : numbers) {
    if (!IsSmallPrint(number, numbers) && !IsFalseDigit(number)) AppendSigns(number, signs);
  }
  std::ranges::stable_sort(signs, {}, [](const Sign& s) { return std::pair(s.box.y, s.box.x); });
  return signs;
}

}  // namespace placegraph::signs
